import pytest
from babel.numbers import format_decimal, get_decimal_symbol
from hypothesis import given
from hypothesis import strategies as st

from webexp.study.questions.typed import matches, number_in


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *(
            (text, 5)
            for text in ("5", "05", "5.", "5.00", "+5", "５", "٥", "5 cents", "5¢", "approx.5", "it's 5!")
        ),
        *((text, 0.05) for text in ("0.05", ".05", "US$.05", "$ 0.05", "0,05", "0,05 €", "0.050")),
        *((text, 1250) for text in ("1250", "1,250", "1 250", "1’250", "$1,250.00")),
        ("-3", -3),
        ("−3,5", -3.5),
        ("-$3", -3),
        *(
            (text, None)
            for text in ("", "five", "5 or 10", "5-10", "1/2", "½", "1e5", "1.2.3", "10³", "nan", "9" * 16)
        ),
    ],
)
def test_numbers_are_read_as_people_type_them(text, number):
    assert number_in(text) == number


@given(st.integers(-(10**11), 10**11), st.sampled_from(["en", "de", "fr", "de_CH", "pt_BR", "sv"]))
def test_a_number_reads_back_as_its_language_writes_it(thousandths, language):
    number = thousandths / 1000
    assert number_in(format_decimal(number, locale=language), get_decimal_symbol(language)) == number


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (47, ["47 days", "Day 47.", "the 47th"], ["24", "470", "4.7", "47 or 48", "-47"]),
        ("0.05", ["$.05", "0,05"], ["5", "0.5"]),
        (
            "second place",
            ["Second place!", " second-place ", "SECOND  PLACE"],
            ["second", "not second place"],
        ),
        ("no", ["No."], ["no idea", "now", "?"]),
        ("Käse", ["KA\u0308SE"], ["Kise"]),
        ("कि", ["कि।"], ["का"]),
        ("1/2", ["1 / 2"], ["12", "1.2"]),
        ("+", [" + "], ["-"]),
    ],
)
def test_a_typed_answer_is_right_only_if_it_says_the_key(key, right, wrong):
    assert [text for text in (*right, *wrong) if matches(text, key)] == right
