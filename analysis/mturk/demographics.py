"""Countries and languages as people type them, turned into the export's spellings."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache

from babel import Locale

from stimuli.tables.cells import is_missing

_UNITED_STATES = (
    "US, USA, US of A, America, United States, United States of America, United States America, "
    "States, Estados Unidos, EEUU, "
    # Georgia is left out, since it is also a country.
    "Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, District of Columbia, "
    "Florida, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, "
    "Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, "
    "New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, "
    "Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, "
    "Washington DC, West Virginia, Wisconsin, Wyoming, American"
)
_ENGLISH = (
    "English, Eng, En, en-US, American English, US English, English US, British English, UK English, "
    "American, English language, English only, only English, native English, Inglés, Ingles"
)
# Typing errors are mended only in these. Elsewhere one letter makes another name: Indian, Indiana.
_OFTEN_MISTYPED = ("unitedstates", "unitedstatesofamerica", "english")
# "default" is what the original quiz's menus send when nothing was chosen.
_UNANSWERED = ("default", "pleaseselect", "none", "prefernottosay", "prefernottoanswer")


def is_unanswered(text: str) -> bool:
    return is_missing(_key(text)) or _key(text) in _UNANSWERED


@cache
def country(text: str) -> str:
    """The ISO code, or the text itself if it names no country that we know."""
    return _recognise(text, _countries(), "US")


@cache
def language(text: str) -> str:
    """The language's English name, or the text itself. Anyone who lists English among several has it."""
    return _recognise(text, _languages(), "English")


def _recognise(text: str, known: dict[str, str], eligible: str) -> str:
    if is_unanswered(text):
        return ""
    if _key(text) in known:
        return known[_key(text)]
    parts = [text, *re.split(r"[,;/&()+]| - |\band\b", text, flags=re.IGNORECASE)]
    negated = re.search(r"\bno[nt]\b", text, flags=re.IGNORECASE)
    if not negated and any(known.get(_mend(_key(part))) == eligible for part in parts):
        return eligible
    return text


def _mend(key: str) -> str:
    return next(iter(get_close_matches(key, _OFTEN_MISTYPED, n=1, cutoff=0.85)), key)


def _key(text: str) -> str:
    return re.sub(r"^\s*the\s|[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


@cache
def _countries() -> dict[str, str]:
    names = {code: name for code, name in Locale("en").territories.items() if code.isalpha()}
    known = {_key(spelling): code for code, name in names.items() for spelling in (code, name)}
    return known | {"uk": "GB"} | {_key(name): "US" for name in _UNITED_STATES.split(",")}


@cache
def _languages() -> dict[str, str]:
    names = Locale("en").languages.items()
    known = {_key(name): "English" if code.startswith("en_") else name for code, name in names}
    return known | {_key(name): "English" for name in _ENGLISH.split(",")}
