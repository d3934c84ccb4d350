"""Where a setting held: in which blocks, conditions and designs."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from analysis.dataset.blocks import Block, Schedules
from analysis.report.text import capital, label, listing

Value = TypeVar("Value", bound=Hashable)
ELSEWHERE = "otherwise"


class Place(NamedTuple):
    block: str
    condition: str
    design: str


def places(schedules: Schedules, setting: Callable[[Block], Value]) -> dict[Value, str]:
    """Each value of the setting with its place, such as "in the test block". That is "" for everywhere.

    A place names only what the setting depends on. One that would take several clauses may come last
    instead, as ELSEWHERE.
    """
    values = {
        Place(block.name, condition, design): setting(block)
        for (design, condition), blocks in schedules.items()
        for block in blocks
    }
    kinds = next(
        kinds
        for count in range(len(Place._fields) + 1)
        for kinds in combinations(Place._fields, count)
        if _decide(kinds, values)
    )
    found: dict[Value, set[tuple[str, ...]]] = {}
    for place, value in values.items():
        found.setdefault(value, set()).add(_names(place, kinds))
    cells = list(dict.fromkeys(_names(place, kinds) for place in values))
    parts = {value: _parts(kinds, own, cells) for value, own in found.items()}
    words = {value: f"in {listing(own)}" if kinds else "" for value, own in parts.items()}
    longest = max(parts, key=lambda value: len(parts[value]), default=None)
    # An unset value gets no sentence, and then "otherwise" would cover its places too.
    if longest and len(parts[longest]) > 1 and all(parts):
        del words[longest]
        words[longest] = ELSEWHERE
    return words


def stated(schedules: Schedules, clause: Callable[[Block], str]) -> str:
    """A sentence for each clause that holds somewhere, with where it does."""
    return " ".join(
        capital(f"{where}, {text}." if where else f"{text}.")
        for text, where in places(schedules, clause).items()
        if text
    )


def _names(place: Place, kinds: Sequence[str]) -> tuple[str, ...]:
    return tuple(getattr(place, kind) for kind in kinds)


def _decide(kinds: Sequence[str], values: Mapping[Place, Hashable]) -> bool:
    pairs = {(_names(place, kinds), value) for place, value in values.items()}
    return len(pairs) == len(dict(pairs))


def _parts(kinds: Sequence[str], own: set[tuple[str, ...]], cells: list[tuple[str, ...]]) -> list[str]:
    """Phrases that together name the cells that are `own`, such as "the test block of the a condition"."""
    if own.issuperset(cells):
        return [""]
    alike: dict[tuple[str, ...], list[str]] = {}
    for first in dict.fromkeys(cell[0] for cell in cells if cell in own):
        within = [cell[1:] for cell in cells if cell[0] == first]
        rest = _parts(kinds[1:], {cell[1:] for cell in own if cell[0] == first}, within)
        alike.setdefault(tuple(rest), []).append(first)
    return [_named(kinds[0], names) + (of and f" of {of}") for rest, names in alike.items() for of in rest]


def _named(kind: str, names: Sequence[str]) -> str:
    noun = kind + "s" * (len(names) > 1)
    return f"{noun} {listing(names)}" if kind == "design" else f"the {listing(map(label, names))} {noun}"
