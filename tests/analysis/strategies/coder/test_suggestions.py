import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.strategies.coder.suggestions import load_examples, suggest
from tests.benchmarks.coder import HELD_OUT

EXAMPLES = load_examples()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        # The dissertation's own examples, from section 4.1.4.
        ("Random", "guessing"),
        ("Switched from top to bottom back and forth.", "guessing"),
        ("I tried to go with the opposite of my gut reaction", "counter_intent"),
        ("tried to pick the one that didnt feel right.", "counter_intent"),
        ("Picked the first that came to mind", "intent"),
        ("I went by instinct.", "intent"),
        ("Where I would find something.", "other"),
        # Pairs that differ in a word, or only in order.
        ("I didn’t follow my hunches", "counter_intent"),
        ("I didn’t fight my hunches", "intent"),
        ("Started with guesses, then used intuition", "intent"),
        ("Started with intuition, then used guesses", "guessing"),
        ("I tried nouns but went back to the weaker link", "counter_intent"),
        ("I tried the weaker link but went back to nouns", "other"),
        ("I think shovel for dig, so I choose grave", "counter_intent"),
        ("teh opposit of my intuishun", "counter_intent"),
    ],
)
def test_suggestion(text, code):
    assert suggest([text])["suggested"].tolist() == [code]


def test_accuracy_on_texts_that_the_coder_never_saw():
    texts = pd.read_csv(HELD_OUT, dtype=str, keep_default_na=False)
    found = suggest(texts["strategy_text"].tolist())
    correct, sure = found["suggested"] == texts["strategy"], ~found["review"]
    # Plain numbers, so that a failure does not show the texts.
    accuracy, unflagged, unflagged_accuracy = correct.mean(), sure.mean(), correct[sure].mean()
    assert accuracy >= 0.90
    assert unflagged >= 0.65
    assert unflagged_accuracy >= 0.97


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.sampled_from(EXAMPLES["strategy_text"].tolist()), max_size=6))
def test_any_text_gets_the_same_code_alone_as_in_a_batch(texts):
    together = suggest(texts)
    assert together["suggested"].notna().tolist() == [bool(text.strip()) for text in texts]
    for position, text in enumerate(texts):
        assert suggest([text]).iloc[0].equals(together.iloc[position])
