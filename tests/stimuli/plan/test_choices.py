from hypothesis import given
from hypothesis import strategies as st

from analysis.findings.comparisons import PAIRED, SINGLE
from stimuli.plan.choices import FAMILIES, ON_ANSWERS, Choices, eligible

# Some are also the name of a family or of a block.
NAMES = st.sampled_from(["a", "b", "a_b", "rt", "one"])


def test_a_plan_can_name_every_t_test_on_the_answers():
    assert dict.fromkeys(PAIRED, 2) | dict.fromkeys(SINGLE, 1) == ON_ANSWERS


@given(st.lists(NAMES, unique=True), st.sets(NAMES), st.lists(NAMES, unique=True), st.data())
def test_a_test_is_fit_exactly_if_the_full_list_has_it(conditions, marking, blocks, data):
    study = conditions, [name for name in conditions if name in marking], blocks
    listed = eligible(*study)
    anywhere = eligible(*[data.draw(st.permutations(["a", "b", "rt"]))] * 2, ["a", "one"])
    for test in (*listed[::7], *anywhere[::3], *FAMILIES):
        assert (Choices(*study).why_unfit(str(test)) == "") == (test in listed)
