import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stimuli.tables.cells import column_name, guard, parse_flag, unguard

risky_texts = st.text("'=+-@ \t\r\n1.a＝") | st.text()


@settings(derandomize=True, max_examples=500, database=None)
@given(risky_texts)
def test_the_guard_is_undone_exactly(text):
    assert unguard(guard(text)) == text


@settings(derandomize=True, max_examples=500, database=None)
@given(risky_texts)
def test_only_a_number_may_begin_like_a_formula(text):
    guarded = guard(text)
    if guarded.lstrip().startswith(("=", "+", "-", "@")):
        assert float(guarded) <= 0


@pytest.mark.parametrize("text", ["-5", "-0.25", "12", "'tis so", "a=b", ""])
def test_numbers_and_plain_text_are_left_alone(text):
    assert guard(text) == unguard(text) == text


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("Strategy Text ", "strategy_text"),
        ("Answer.question-resTimes", "answer_question_restimes"),
        ("RT (ms)", "rt_ms"),
        ("coder__1", "coder_1"),
        ("Größe", "grösse"),
    ],
)
def test_column_names(header, name):
    assert column_name(header) == name


def test_flags():
    assert all(parse_flag(text) is True for text in ["1", "1.0", "1,00", "TRUE", " Wahr", "yes", "VRAI"])
    assert all(parse_flag(text) is False for text in ["0", "0.0", "False", "FALSCH", "No"])


@pytest.mark.parametrize("text", ["", "2", "10", "0.5", "10.0", "maybe"])
def test_anything_else_is_no_flag(text):
    with pytest.raises(ValueError, match="neither 1 nor 0"):
        parse_flag(text)
