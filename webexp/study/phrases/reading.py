"""Reads a study's own copy of the catalogue, and says what is wrong with it."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import RootModel

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.support.toml import MAX_PROBLEMS, Location, Problem, TomlError, parse_toml, problem_at
from webexp.study import places
from webexp.study.phrases.catalogue import MARKED, PHRASES, PLACEHOLDER, Phrase, forms_of
from webexp.study.phrases.language import language_tag, plural_forms
from webexp.study.phrases.phrasebook import ENGLISH, Phrasebook

MAX_LENGTH = 2000
FORMS = ("zero", "one", "two", "few", "many", "other")

Faults = Iterator[tuple[Location, str]]


def read_phrases(path: Path) -> Phrasebook:
    """English if there is no such file."""
    if not path.exists():
        return ENGLISH
    text = read_text(path)
    sections = parse_toml(RootModel[dict[str, Any]], text, path).root
    language, faults = ENGLISH.language, []
    try:
        language = language_tag(sections.pop("language", language))
    except InputError as error:
        faults.append((("language",), str(error)))
    if problems := [*faults, *islice(_faults(sections, language), MAX_PROBLEMS)]:
        raise TomlError(path, (_located(text, *problem) for problem in problems))
    phrases = {
        f"{section}.{name}": _tidy(one) for section in sections for name, one in sections[section].items()
    }
    return Phrasebook(language, {key: one for key, one in phrases.items() if one != PHRASES.get(key)})


def _located(text: str, place: Location, cause: str) -> Problem:
    """Looks from the heading on, since a phrase further up may have the heading's name."""
    heading = re.search(rf"^[ \t]*\[[ \t]*{re.escape(str(place[0]))}[ \t]*\]", text, re.MULTILINE)
    start = heading.start() if heading else 0
    return problem_at("\n" * text.count("\n", 0, start) + text[start:], place, cause)


def _faults(sections: dict[str, Any], language: str) -> Faults:
    english: dict[str, dict[str, Phrase]] = {
        "countries": {**places.countries()},
        "languages": {name: name for name in places.languages()},
    }
    for key, phrase in PHRASES.items():
        section, name = key.split(".")
        english.setdefault(section, {})[name] = phrase
    for section, table in sections.items():
        if not isinstance(table, dict):
            yield (section,), _unknown_phrase(section, ["language"], english)
        elif section not in english:
            yield (section,), f"there is no such heading; {_cure(section, english)}"
        else:
            for name, phrase in table.items():
                if name in english[section]:
                    yield from _phrase_faults((section, name), phrase, english[section][name], language)
                else:
                    yield (section, name), _unknown_phrase(name, english[section], english)


def _unknown_phrase(name: str, neighbours: Iterable[str], english: dict[str, dict[str, Phrase]]) -> str:
    if name == "language":
        return "move this above the first [heading]"
    if homes := [f"[{section}]" for section, names in english.items() if name in names]:
        return f"this phrase belongs under another heading; move it under {ENGLISH.join(homes, 'or')}"
    return f"there is no such phrase; {_cure(name, neighbours)}"


def _cure(name: str, known: Iterable[str]) -> str:
    names = {one.casefold(): one for one in known}
    if close := get_close_matches(name[:100].casefold(), names, n=1):
        return f"write {names[close[0]]!r} if you meant that"
    return f"names stay in English, such as {', '.join(islice(names.values(), 12))}"


def _phrase_faults(place: Location, phrase: object, english: Phrase, language: str) -> Faults:
    model = forms_of(english)["other"]
    if not isinstance(phrase, dict):
        yield from ((place, fault) for fault in _text_faults(phrase, model))
    elif "{count}" not in model:
        yield place, f'this phrase has no forms; write it on one line, as {place[-1]} = "..."'
    elif "other" not in phrase:
        yield place, f'add the form for all other numbers, as {place[-1]}.other = "..."'
    else:
        for form, text in phrase.items():
            if form not in FORMS:
                yield (*place, form), f"there is no such form; use {ENGLISH.join(FORMS, 'or')}"
                continue
            # "One question" needs no number, but in Russian that form also serves for 21.
            needs_count = len(plural_forms(language).get(form, ())) > 1
            yield from (((*place, form), fault) for fault in _text_faults(text, model, needs_count))


def _text_faults(text: object, model: str, needs_count: bool = True) -> Iterator[str]:
    if not isinstance(text, str):
        yield 'write this in quotes, "like this"'
    elif not text.strip():
        yield "this is empty. Fill it in, or remove the line to keep the English"
    elif len(text) > MAX_LENGTH:
        yield f"this is longer than the limit of {MAX_LENGTH:,} characters; shorten it"
    elif re.search(r"[\0-\x08\x0b\x0c\x0e-\x1f]", text):
        yield "this holds a sign that cannot be shown. For a backslash, write \\\\"
    else:
        wanted, given = PLACEHOLDER.findall(model), PLACEHOLDER.findall(text)
        missing = [f"{{{name}}}" for name in wanted if name not in given and (needs_count or name != "count")]
        if wrong := [name for name in given if name not in wanted]:
            cure = f"Write {ENGLISH.join(missing, 'or')}, in English" if missing else "Remove it"
            yield f"{{{wrong[0]}}} cannot be filled in here. {cure}"
        elif {"{", "}"} & set(PLACEHOLDER.sub("", text)):
            yield f'a brace has no partner. The English is "{model}"'
        elif missing:
            yield f'add {ENGLISH.join(missing)}, as in the English: "{model}"'
        elif MARKED.search(model) and (not MARKED.search(text) or {"[", "]"} & set(MARKED.sub("", text))):
            yield f'put [square brackets] around the same words as in the English: "{model}"'


def _tidy(phrase: Phrase) -> Phrase:
    if isinstance(phrase, dict):
        return {form: str(_tidy(text)) for form, text in phrase.items()}
    return re.sub(r"[ \t\r\n]+", " ", phrase).strip()
