import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.strategies.coder.suggestions import load_examples, suggest
from tests.benchmarks.coder import SEALED, read_texts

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


def shares(name):
    """Plain numbers, so that a failure does not show the sealed texts."""
    texts = read_texts(name)
    found = suggest(texts["strategy_text"].tolist())
    correct, sure = found["suggested"] == texts["strategy"], ~found["review"]
    return correct.mean(), sure.mean(), (sure & ~correct).mean()


def test_accuracy_on_texts_that_the_coder_never_saw():
    correct, sure, sure_and_wrong = shares("held_out")
    assert correct >= 0.953
    assert sure >= 0.65
    assert sure_and_wrong <= 0.03 * sure


def test_it_is_seldom_sure_and_wrong_about_other_kinds_of_rule():
    *_, sure_and_wrong = shares("other_rules")
    assert sure_and_wrong <= 1 / 20


@pytest.mark.parametrize(
    "text",
    [
        "At first I picked randomly, then I tried to find a pattern",
        "I picked the opposite of the last correct answer",
        "I varied my choices so it wasn't predictable",
    ],
)
def test_another_rule_in_familiar_words_is_other_or_flagged(text):
    (found,) = suggest([text]).itertuples()
    assert found.suggested == "other" or found.review


@pytest.mark.parametrize("name", SEALED)
def test_no_sealed_text_is_among_the_examples(name):
    sealed, examples = (
        texts["strategy_text"].str.casefold().str.replace(r"[\W_]", "", regex=True)
        for texts in (read_texts(name), EXAMPLES)
    )
    shared = len((set(sealed) & set(examples)) - {""})
    assert shared == 0


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.sampled_from(EXAMPLES["strategy_text"].tolist()), max_size=6))
def test_any_text_gets_the_same_code_alone_as_in_a_batch(texts):
    together = suggest(texts)
    assert together["suggested"].notna().tolist() == [bool(text.strip()) for text in texts]
    for position, text in enumerate(texts):
        assert suggest([text]).iloc[0].equals(together.iloc[position])
