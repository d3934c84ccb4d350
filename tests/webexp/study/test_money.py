import pytest
from hypothesis import given
from hypothesis import strategies as st

from stimuli.errors import InputError
from webexp.study import money


@pytest.mark.parametrize(
    ("cents", "currency", "plain", "shown"),
    [
        (31, "USD", "0.31", "$0.31"),
        (120_000, "GBP", "1200.00", "£1,200.00"),
        (3100, "JPY", "31", "¥31"),
        (-500, "KRW", "-5", "-₩5"),
        (1250, "JPY", "12.50", "¥12.50"),  # 0.1.0 let a study owe this
        (10, "KWD", "0.10", "KWD0.100"),
    ],
)
def test_amounts_follow_the_currency_and_lose_nothing(cents, currency, plain, shown):
    assert (money.plain(cents, currency), money.display(cents, currency)) == (plain, shown)


@pytest.mark.parametrize(
    ("text", "currency", "cents"),
    [(" 0,60 €", "EUR", 60), ("-$.5", "USD", -50), ("¥60", "JPY", 6000), ("2 chf", "CHF", 200)],
)
def test_typed_amounts(text, currency, cents):
    assert money.parse(text, currency) == cents


@pytest.mark.parametrize(
    ("text", "currency"), [("0.5", "JPY"), ("1,000", "JPY"), ("0.005", "USD"), ("nan", "USD"), ("", "USD")]
)
def test_what_cannot_be_paid_or_is_ambiguous_is_refused(text, currency):
    with pytest.raises(InputError, match=f"not an amount in {currency}"):
        money.parse(text, currency)


@given(st.integers(-(10**8), 10**8), st.sampled_from(["USD", "JPY", "KWD"]))
def test_a_printed_amount_reads_back(cents, currency):
    assert money.parse(money.plain(cents, currency), currency, whole=False) == cents
