"""Money is counted in hundredths ("cents") of any currency, and becomes a decimal only to be shown."""

import re
from decimal import Decimal

from babel import Locale
from babel.numbers import format_currency, get_currency_precision, get_currency_symbol

from stimuli.errors import InputError

_AMOUNT = re.compile(r"([-+]?)\s*(\d{1,7}(?:[.,]\d{1,2})?|[.,]\d{1,2})")


def cents(amount: Decimal) -> int:
    return int(amount * 100)


def unit(currency: str) -> int:
    """The least that can be paid, in cents: 1 for USD, and 100 for JPY."""
    return 10 ** max(2 - get_currency_precision(currency), 0)


def nearest(amount_cents: float, currency: str) -> int:
    """An average or a rate, as an amount that exists."""
    return round(amount_cents / unit(currency)) * unit(currency)


def plain(amount_cents: int, currency: str) -> str:
    """0.31, or 31 for yen, as recruiters' lists and the export want it. Nothing is rounded away."""
    if unit(currency) == 100 and amount_cents % 100 == 0:
        return str(amount_cents // 100)
    return str(Decimal(amount_cents).scaleb(-2))


def display(amount_cents: int, currency: str, locale: Locale | str = "en_US") -> str:
    is_whole = amount_cents % unit(currency) == 0
    return format_currency(plain(amount_cents, currency), currency, locale=locale, currency_digits=is_whole)


def parse(text: str, currency: str, *, whole: bool = True) -> int:
    """A typed amount. Without `whole` it may hold a fraction of the unit, as a stored debt can."""
    signs = "|".join(map(re.escape, (currency, get_currency_symbol(currency, "en_US"), *"$£€¥")))
    found = _AMOUNT.fullmatch(re.sub(signs, "", text.replace("−", "-"), count=1, flags=re.IGNORECASE).strip())
    amount = cents(Decimal(found[1] + found[2].replace(",", "."))) if found else None
    if amount is None or (whole and amount % unit(currency)):
        example = plain(25 * unit(currency), currency)
        raise InputError(f"{text[:40]!r} is not an amount in {currency}. Write it like {example}.")
    return amount
