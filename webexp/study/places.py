"""The countries and languages that people can choose from."""

from functools import cache

from babel import Locale

NOT_COUNTRIES = {"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"}
NOT_LANGUAGES = {"mul", "und", "zxx"}
OTHER_LANGUAGE = "Another language"


@cache
def countries() -> dict[str, str]:
    """ISO code to English name, in order of name."""
    territories = sorted(Locale("en").territories.items(), key=lambda item: item[1].replace("Å", "A"))
    return {code: name for code, name in territories if code.isalpha() and code not in NOT_COUNTRIES}


@cache
def language_codes() -> dict[str, str]:
    """English name to ISO code."""
    # Regional variants are left out, so that "American English" cannot fail a test for "English".
    names = Locale("en").languages
    return {names[code]: code for code in sorted(names.keys() - NOT_LANGUAGES) if code.isalpha()}


@cache
def languages() -> list[str]:
    return [*sorted(language_codes()), OTHER_LANGUAGE]
