"""Reads `study.toml`, and says where a mistake is."""

import re
import tomllib
from decimal import Decimal
from difflib import get_close_matches
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from stimuli.errors import InputError
from webexp.study.settings import Section

S = TypeVar("S", bound=BaseModel)


def parse_settings(model: type[S], toml: str, source: str) -> S:
    try:
        return model.model_validate(tomllib.loads(toml, parse_float=Decimal))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f'{source}: {error}. Put text in straight quotes ("like this"), and write numbers as 1.20.'
        ) from error
    except ValidationError as error:
        problems = [f"{source}, {_place(toml, one['loc'])}: {_cause(one)}." for one in error.errors()]
        raise InputError("\n".join(problems)) from error


def _place(toml: str, location: tuple[int | str, ...]) -> str:
    name = ".".join(str(part + 1) if isinstance(part, int) else part for part in location)
    # tomllib keeps no positions, so follow the keys through the text; a number skips to that [[table]].
    position, key = -1, ""
    for part in location:
        key = part if isinstance(part, str) else key
        pattern = re.compile(rf"^[ \t\[]*{re.escape(key)}[ \t]*[=\]]", re.MULTILINE)
        for _ in range(part if isinstance(part, int) else 1):
            if found := pattern.search(toml, position + 1):
                position = found.start()
    return name if position < 0 else f"line {len(toml[: position + 1].splitlines())}, {name}"


def _cause(error: ErrorDetails) -> str:
    if error["type"] == "missing":
        return "this setting is missing; add it"
    if error["type"] != "extra_forbidden":
        return error["msg"].removeprefix("Value error, ")
    key = str(error["loc"][-1])
    known = {name for section in Section.__subclasses__() for name in section.model_fields}
    if key in known:
        return "this setting belongs in another section; move it"
    close = get_close_matches(key.lower(), known, n=1)
    return "there is no such setting; " + (f"write {close[0]!r} if you meant that" if close else "remove it")
