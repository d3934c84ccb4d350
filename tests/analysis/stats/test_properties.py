import json

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from analysis.stats import means
from analysis.stats.intervals import cohens_d, cramers_v, eta_squared
from analysis.stats.result import Result, as_json, attempt
from tests.benchmarks.attrition import levels
from tests.benchmarks.calibration import HIGH, LOW

quick = settings(max_examples=80, derandomize=True, deadline=None, database=None)
group = st.lists(st.integers(0, 50), max_size=6).map(np.array)


@quick
@given(st.floats(0, 300), st.integers(1, 29), st.integers(2, 20_000))
def test_an_interval_has_width_or_is_not_given(size, df1, df2):
    for effect in (cohens_d(size, df2, df2 / 4), cohens_d(-size, df2, df2 / 4)):
        assert effect.low < effect.value < effect.high
    for effect, p in (
        (eta_squared(size**2, df1, df2), stats.f.sf(size**2, df1, df2)),
        (cramers_v(size, df1, df2 + 400, (df1 + 1, 2)), stats.chi2.sf(size, df1)),
    ):
        assert effect.known == (p < 0.975)
        assert not effect.known or (0 <= effect.low < effect.high <= 1 and effect.low <= effect.value)


@quick
@given(group, group)
def test_any_two_groups_give_strict_json(a, b):
    for test in (means.student, means.welch, means.anova):
        outcome = json.loads(json.dumps(as_json(attempt(test, {"a": a, "b": b})), allow_nan=False))
        assert (outcome["p"] is None) == ("not_computable" in outcome)


@quick
@given(group, group)
def test_t_is_antisymmetric_and_its_square_is_f(a, b):
    forward = attempt(means.student, {"a": a, "b": b})
    if isinstance(forward, Result):
        backward = means.student({"b": b, "a": a})
        assert backward.effect.low == approx(-forward.effect.high, abs=1e-6)
        assert means.anova({"a": a, "b": b}).statistic == approx(forward.statistic**2, abs=1e-9)


def test_the_test_of_attrition_holds_its_level_with_few_dropouts():
    assert LOW <= levels((25, 35), [0.1])[0] <= HIGH
