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

    A place names only what the setting depends on. If that is several things, the commonest value comes
    last, as ELSEWHERE.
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
    found: dict[Value, list[tuple[str, ...]]] = {}
    for place, value in values.items():
        if (names := _names(place, kinds)) not in found.setdefault(value, []):
            found[value].append(names)
    words = {value: _in(kinds, names) for value, names in found.items()}
    if len(kinds) > 1:
        # An unset value gets no sentence, so the others must each say where they held.
        usual = max(found, key=lambda value: (not value, len(found[value])))
        del words[usual]
        words[usual] = ELSEWHERE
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


def _in(kinds: Sequence[str], cells: list[tuple[str, ...]]) -> str:
    def named(kind: str, names: Sequence[str]) -> str:
        noun = kind + "s" * (len(names) > 1)
        return f"{noun} {listing(names)}" if kind == "design" else f"the {listing(map(label, names))} {noun}"

    if not kinds:
        return ""
    alike: dict[tuple[str, ...], list[str]] = {}
    for first, *rest in cells:
        alike.setdefault(tuple(rest), []).append(first)
    return "in " + listing(
        " of ".join(
            [
                named(kinds[0], firsts),
                *(named(kind, [name]) for kind, name in zip(kinds[1:], rest, strict=True)),
            ]
        )
        for rest, firsts in alike.items()
    )
