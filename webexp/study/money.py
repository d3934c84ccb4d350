"""Money is counted in whole cents, and becomes a decimal only to be shown."""

from decimal import Decimal

from babel.numbers import format_currency


def cents(amount: Decimal) -> int:
    return int(amount * 100)


def plain(amount_cents: int) -> str:
    """0.31, as recruiters' lists and the export want it."""
    return str(Decimal(amount_cents).scaleb(-2))


def display(amount_cents: int, currency: str) -> str:
    return format_currency(plain(amount_cents), currency, locale="en_US")
