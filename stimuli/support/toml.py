"""Reads a TOML file into a pydantic model, and says where each mistake is and how to mend it."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from stimuli.errors import InputError
from stimuli.support.text import read_text

MAX_MB = 2
MAX_DEPTH = 100
MAX_DIGITS = 19
MAX_PROBLEMS = 20

Location = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)

_TOO_DEEP = f"this nests too deeply; the limit is {MAX_DEPTH} levels"
_TOO_LONG = f"this number is too long; the limit is {MAX_DIGITS} digits"
# tomllib's time and memory grow with the square of the dots in a key.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")
_CAUSES = {
    "missing": "this is missing; add it",
    "bool_parsing": "write true or false, without quotes",
    "bool_type": "write true or false, without quotes",
    "string_type": 'write this in quotes, "like this"',
    "string_too_short": "this is too short or empty; fill it in",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "write a whole number, without quotes"),
    **dict.fromkeys(
        ("float_type", "float_parsing", "decimal_type", "decimal_parsing", "finite_number"),
        "write a number such as 1.20, without quotes or a unit",
    ),
    **dict.fromkeys(("list_type", "tuple_type"), "this should be a list, in [square brackets]"),
    **dict.fromkeys(("dict_type", "model_type"), "this should be a table: a [heading], or { name = value }"),
}


@dataclass(frozen=True)
class Problem:
    """`location` holds keys, and positions in lists from 0. It is empty where the text is not TOML."""

    location: Location
    cause: str
    line: int | None = None

    def message(self, source: object) -> str:
        name = ".".join(str(part + 1) if isinstance(part, int) else part for part in self.location)
        place = filter(None, (str(source), self.line and f"line {self.line}", name))
        return f"{', '.join(map(str, place))}: {self.cause.removesuffix('.')}."


class TomlError(InputError):
    def __init__(self, source: object, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(problem.message(source) for problem in self.problems))


def read_toml(model: type[Model], path: Path) -> Model:
    return parse_toml(model, read_text(path), path)


def parse_toml(model: type[Model], text: str, source: object) -> Model:
    """`source` names the file in messages."""
    try:
        return model.model_validate(_load(text, source))
    except ValidationError as error:
        problems = (problem_at(text, one["loc"], _cause(model, one)) for one in _distinct(error))
        raise TomlError(source, problems) from None


def problem_at(text: str, location: Location, cause: str) -> Problem:
    """A problem with its line, or with the line of its table where the setting is absent."""
    # tomllib keeps no positions, so follow the keys through the text.
    start, end, line = 0, len(text), None
    for index, part in enumerate(location):
        if isinstance(part, int):
            heading = rf"^[ \t]*\[\[[ \t]*{re.escape(str(location[index - 1]))}[ \t]*\]"
            tables = list(re.finditer(heading, text, re.MULTILINE))
            found = tables[part] if part < len(tables) else None
            end = tables[part + 1].start() if part + 1 < len(tables) else end
        else:
            key = rf"""^(?:[ \t\[]*+|[^#\n]*?[.{{,][ \t]*+)["']?{re.escape(part)}["']?[ \t]*[=\].]"""
            found = re.compile(key, re.MULTILINE).search(text, start, end)
        if found:
            start, line = found.start(), _line(text, found.start())
    return Problem(location, cause, line)


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _load(text: str, source: object) -> dict[str, Any]:
    def refusal(cause: str, culprit: re.Match[str] | None = None) -> TomlError:
        return TomlError(source, [Problem((), cause, culprit and _line(text, culprit.start()))])

    if len(text) > MAX_MB * 10**6:
        raise refusal(f"this is larger than the limit of {MAX_MB} MB; check that it is the right file")
    if deep_key := _DEEP_KEY.search(text):
        raise refusal(_TOO_DEEP, deep_key)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise TomlError(source, [_syntax_problem(text, error)]) from None
    except ValueError:
        raise refusal(_TOO_LONG, re.search(r"[\d_]{1000}", text)) from None
    except RecursionError:
        raise refusal(_TOO_DEEP) from None
    if beyond := next(_beyond_limits(document, ()), None):
        raise TomlError(source, [problem_at(text, *beyond)])
    return document


def _syntax_problem(text: str, error: tomllib.TOMLDecodeError) -> Problem:
    cause, _, place = str(error).rpartition(" (at ")
    line = int(place.split()[1][:-1]) if place.startswith("line") else _line(text, len(text.rstrip()))
    if cause.startswith(("Cannot", "Duplicate")):
        cure = "Each setting and [heading] may stand only once. One that repeats is written [[heading]]"
    elif re.search(r"\r(?!\n)", text):
        cure = "Save the file with Windows or Unix line endings"
    elif "Unescaped" in cause or "hex value" in cause:
        cure = "Within quotes, write / in a path, and \\\\ for a backslash"
    elif re.search(r"[^\S \t\r]|[\u200b\ufeff]", text.split("\n")[line - 1]):
        cure = "The line holds a special space, as word processors put in. Type it again"
    else:
        cure = 'Put text in straight quotes ("like this"), write numbers as 1.20, and close each bracket'
    return Problem((), f"this is not valid TOML ({cause}). {cure}", line)


def _beyond_limits(value: object, location: Location) -> Iterator[tuple[Location, str]]:
    if len(location) > MAX_DEPTH:
        yield location[:1], _TOO_DEEP
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _beyond_limits(inner, (*location, key))
    elif isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        yield location, _TOO_LONG


def _distinct(error: ValidationError) -> list[ErrorDetails]:
    """pydantic also calls a list too short when it has only dropped a faulty item."""
    faults = error.errors(include_url=False)
    parents = {fault["loc"][:length] for fault in faults for length in range(len(fault["loc"]))}
    return [fault for fault in faults if fault["loc"] not in parents][:MAX_PROBLEMS]


def _cause(model: type[BaseModel], fault: ErrorDetails) -> str:
    if fault["type"] in ("too_long", "too_short"):
        limits = fault["ctx"]
        if "max_length" in limits:
            return f"there can be at most {limits['max_length']:,} of these. Remove some"
        return f"this needs at least {limits['min_length']:,}, and has {limits['actual_length']:,}. Add some"
    if fault["type"] in ("list_type", "tuple_type") and isinstance(fault["input"], dict):
        return f"this is one of a list, so write its heading with double brackets: [[{fault['loc'][-1]}]]"
    if fault["type"] != "extra_forbidden":
        message = fault["msg"].removeprefix("Value error, ")
        return _CAUSES.get(fault["type"], re.sub(r"^\w+( input)? should", "this should", message))
    *path, key = (part for part in fault["loc"] if isinstance(part, str))
    tables = dict(_tables(model, ()))
    # Tables with names of the user's own, as in [variables.X], take the keys of the table above.
    here = next(tables[tuple(path[:n])] for n in range(len(path), -1, -1) if tuple(path[:n]) in tables)
    if homes := [home for home, keys in tables.items() if key in keys]:
        place = f"under [{'.'.join(homes[0])}]" if homes[0] else "above the first [heading]"
        return f"this setting belongs in another section; move it {place}"
    close = get_close_matches(key.lower(), here, n=1)
    cure = f"write {close[0]!r} if you meant that" if close else f"remove it, or use {', '.join(here)}"
    return f"there is no such setting; {cure}"


def _tables(annotation: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """The keys that each table of a model takes."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        yield path, list(fields)
        for name, field in fields.items():
            yield from _tables(field.annotation, (*path, name))
    for argument in get_args(annotation):
        yield from _tables(argument, path)
