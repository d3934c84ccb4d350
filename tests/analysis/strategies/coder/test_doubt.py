import pytest

from analysis.strategies.coder.clauses import read_clauses
from analysis.strategies.coder.doubt import Doubt

DOUBT = Doubt([(["i", "did", "the", "of", "my"], "counter_intent"), (["uncle"], "other")])


@pytest.mark.parametrize(
    ("text", "code", "trust"),
    [
        ("i did the opposite of my gut", "counter_intent", 1),
        ("i did the opposite of my hunch", "counter_intent", 1),  # the lexicon knows the word
        ("opposite of my uncle gut", "counter_intent", 4 / 5),  # one word in five is foreign to the code
        ("i did the opposite", "counter_intent", 0.8),  # of what?
        ("opposite of my uncle", "counter_intent", 0.8 * 3 / 4),
        ("anything at all", "other", 1),
    ],
)
def test_a_code_must_account_for_the_text(text, code, trust):
    assert DOUBT.trust(read_clauses(text.split()), code) == pytest.approx(trust)
