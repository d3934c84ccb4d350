"""What a language's code stands for."""

import re
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.localedata import exists

from stimuli.errors import InputError
from webexp.study import places

_CODE = re.compile(r"[A-Za-z]{2,3}(_[A-Za-z0-9]{2,4}){0,2}")


def language_tag(given: object) -> str:
    """As HTML writes it: "pt-BR" for "pt_br"."""
    code = str(given).strip().replace("-", "_")
    if _CODE.fullmatch(code):
        with suppress(UnknownLocaleError, ValueError):
            return str(Locale.parse(code)).replace("_", "-")
    raise InputError(f"{str(given)[:40]!r} is not the code of a language that we know. {_cure(code[:40])}")


def _cure(given: str) -> str:
    codes = {name.casefold(): code for name, code in places.language_codes().items() if exists(code)}
    if close := get_close_matches(given.casefold(), codes, n=1, cutoff=0.85):
        return f'For {close[0].title()}, write "{codes[close[0]]}".'
    return 'Write one such as "de" or "pt-BR". If yours has none, take one that writes numbers as yours does.'


@cache
def plural_forms(language: str) -> dict[str, list[float]]:
    """The counts that take each form, among those that a page is likely to show."""
    form_of = Locale.parse(language, sep="-").plural_form
    counts: dict[str, list[float]] = {}
    for count in (*range(1, 201), 0, 0.5, 1.5, 2.5):
        counts.setdefault(form_of(count), []).append(count)
    return counts
