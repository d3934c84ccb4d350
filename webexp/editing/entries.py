"""Adds, changes, moves and removes a block, a condition or a question in the text of `study.toml`."""

from collections.abc import Mapping
from typing import Any

from stimuli.errors import InputError
from stimuli.support.toml import Location
from webexp.editing.settings_text import arrange, change, parsed, value_at
from webexp.study.blocks import ONLY_BLOCK
from webexp.study.settings import Quiz

_TRIALS = ("quiz", "trials")


def listed(document: Mapping[str, Any], kind: str) -> list[dict[str, Any]]:
    """A study that lists no blocks has one."""
    if kind == "blocks" and not document.get(kind):
        return [{"name": ONLY_BLOCK, "trials": value_at(document, _TRIALS, Quiz().trials)}]
    return document.get(kind, [])


def names(document: Mapping[str, Any], kind: str) -> list[str]:
    return [str(entry["name"]) for entry in listed(document, kind)]


def position(document: Mapping[str, Any], kind: str, name: str) -> int:
    if name not in names(document, kind):
        raise InputError(f"The study has no {kind[:-1]} called “{name[:60]}” any more.")
    return names(document, kind).index(name)


def add(toml: str, kind: str, values: Mapping[Location, Any]) -> str:
    toml = _spelt_out(toml, kind)
    count = len(parsed(toml).get(kind, []))
    return _filled(arrange(toml, kind, [*range(count), None]), kind, count, values)


def edit(toml: str, kind: str, name: str, values: Mapping[Location, Any]) -> str:
    if not values:
        return toml
    toml = _filled(_spelt_out(toml, kind), kind, position(parsed(toml), kind, name), values)
    if kind == "blocks" and ("name",) in values:
        return _with_overrides_moved(toml, name, values[("name",)])
    return toml


def move(toml: str, kind: str, name: str, to: int) -> str:
    """To a position and not by a step, so that a form that is sent twice moves it once."""
    order = list(range(len(names(parsed(toml), kind))))
    order.insert(max(to, 0), order.pop(position(parsed(toml), kind, name)))
    return toml if order == sorted(order) else arrange(toml, kind, order)


def remove(toml: str, kind: str, name: str) -> str:
    order = list(range(len(names(parsed(toml), kind))))
    del order[position(parsed(toml), kind, name)]
    if not order and kind != "questions":
        raise InputError(f"Keep at least one {kind[:-1]}.")
    toml = arrange(_spelt_out(toml, kind), kind, order)
    return _with_overrides_moved(toml, name, None) if kind == "blocks" else toml


def _spelt_out(toml: str, kind: str) -> str:
    """Once blocks are edited, they alone give the number of trials."""
    if kind != "blocks":
        return toml
    if not parsed(toml).get(kind):
        only: dict[Location, Any] = {(key,): value for key, value in listed(parsed(toml), kind)[0].items()}
        toml = _filled(arrange(toml, kind, [None]), kind, 0, only)
    return change(toml, {_TRIALS: None})


def _filled(toml: str, kind: str, index: int, values: Mapping[Location, Any]) -> str:
    toml = change(toml, {(kind, index, *place): value for place, value in values.items()})
    overrides = value_at(parsed(toml), (kind, index, "blocks"), {})
    return change(toml, {(kind, index, "blocks", name): None for name in overrides if not overrides[name]})


def _with_overrides_moved(toml: str, old: str, new: str | None) -> str:
    values: dict[Location, Any] = {}
    for index, condition in enumerate(parsed(toml)["conditions"]):
        if (rules := value_at(condition, ("blocks", old))) is not None:
            values["conditions", index, "blocks", old] = None
            values |= {("conditions", index, "blocks", new, key): rules[key] for key in rules if new}
    return change(toml, values)
