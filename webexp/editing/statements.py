"""A TOML text as its headings, settings and comments, each exactly as it was typed.

tomlkit alone counts the comments above a heading as the end of the table before, and moves them with that.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.items import Table

from stimuli.support.toml import Location


@dataclass(frozen=True)
class Statement:
    text: str
    # The heading that it is or stands under, and then its own keys. Comments and blank lines have no place.
    table: Location
    place: Location = ()

    @property
    def is_heading(self) -> bool:
        return bool(self.place) and self.place == self.table

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith("#")

    def lies_in(self, place: Location) -> bool:
        return self.place[: len(place)] == place

    def comments(self) -> Iterator["Statement"]:
        """Each as a line of its own. A "#" begins one if the statement means the same without it."""
        for line in re.finditer(r"#.*", self.text):
            for start in (line.start() + sign.start() for sign in re.finditer("#", line[0])):
                if _meaning(self.text[:start] + self.text[line.end() :]) == _meaning(self.text):
                    yield Statement(self.text[start : line.end() + 1], self.table)
                    break


def statements(toml: str) -> list[Statement]:
    found: list[Statement] = []
    table: Location = ()
    lengths: dict[Location, int] = {}
    for text in _pieces(toml):
        keys = _keys(text)
        place = table + keys if keys else ()
        if text.lstrip().startswith("["):
            place = table = _heading(keys, lengths, text.lstrip().startswith("[["))
        found.append(Statement(text, table, place))
    return found


def _pieces(toml: str) -> Iterator[str]:
    """A statement ends with the first line at which it is TOML by itself."""
    text = ""
    for line in toml.removesuffix("\n").split("\n"):
        could_end = not text or re.search(r"\]|}|'''|\"\"\"", line)
        text += line + "\n"
        if could_end and _meaning(text) is not None:
            yield text
            text = ""


@lru_cache(maxsize=4096)
def _meaning(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


@lru_cache(maxsize=4096)
def _keys(text: str) -> Location:
    keys: list[str] = []
    item: Any = tomlkit.parse(text)
    while isinstance(item, tomlkit.TOMLDocument | Table) and item:
        keys.append(next(iter(item)))
        item = item[keys[-1]]
    return tuple(keys)


def _heading(keys: Location, lengths: dict[Location, int], adds_an_entry: bool) -> Location:
    """A key that names a list stands for its latest entry."""
    place: Location = ()
    for depth, key in enumerate(keys, start=1):
        place += (key,)
        if adds_an_entry and depth == len(keys):
            lengths[place] = lengths.get(place, 0) + 1
        if place in lengths:
            place += (lengths[place] - 1,)
    return place
