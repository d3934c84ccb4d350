"""Reads and changes `study.toml`. The rest stays as it was typed, and so does every comment."""

import tomllib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import tomlkit

from stimuli.support.toml import Location, read_toml
from webexp.editing.draft import Draft
from webexp.editing.statements import Statement, statements
from webexp.study.file_names import SETTINGS_FILE
from webexp.study.settings import Settings

# New tables go above this one.
LAST = ("identity",)


def read(draft: Draft) -> dict[str, Any]:
    """What is written. A draft's values may be wrong, but have their types."""
    if SETTINGS_FILE not in draft.edited:
        read_toml(Settings, draft.path(SETTINGS_FILE))  # whoever broke it by hand must mend it by hand
    return parsed(draft.text(SETTINGS_FILE))


def parsed(toml: str) -> dict[str, Any]:
    return tomllib.loads(toml, parse_float=Decimal)


def save(draft: Draft, toml: str) -> None:
    if toml != draft.text(SETTINGS_FILE):
        parsed(toml)
        draft.save(SETTINGS_FILE, toml.encode())


def value_at(document: Any, place: Location, default: Any = None) -> Any:
    try:
        for key in place:
            document = document[key]
    except LookupError:
        return default
    return document


def change(toml: str, values: Mapping[Location, Any]) -> str:
    """None removes a setting."""
    for place, value in values.items():
        toml = _joined(_set(statements(toml), place, value), toml)
    return toml


def arrange(toml: str, name: str, order: Sequence[int | None]) -> str:
    """Gives a list of tables the entries at these old positions. None stands for a new, empty one."""
    old = statements(toml)
    if any(one.place == (name,) for one in old):  # written as name = [{ ... }, { ... }]
        entries = parsed(toml)[name]
        toml = arrange(change(toml, {(name,): None}), name, [None] * len(entries))
        values: dict[Location, Any] = {
            (name, index, key): value for index, one in enumerate(entries) for key, value in one.items()
        }
        old = statements(change(toml, values))
    owners = _owners(old, name)
    start = next((index for index, owner in enumerate(owners) if owner is not None), _room_for_a_table(old))
    kept = [_entry(old, owners, index, name) for index in order]
    rest = [
        left
        for one, owner in zip(old[start:], owners[start:], strict=True)
        if owner is None or owner not in order
        for left in ([one] if owner is None else one.comments())
    ]
    return _joined([*old[:start], *(Statement(text, ()) for text in kept), *rest], toml)


def _owners(found: list[Statement], name: str) -> list[Any]:
    """The entry that each statement belongs to. The comments above the first are about the whole list."""
    owners = [one.table[1] if one.table[:1] == (name,) else None for one in found]
    for index, one in enumerate(found):
        if one.is_heading and one.place != (name, 0):
            for above in range(_start_of_comments(found, index), index):
                owners[above] = owners[index]
    return owners


def _entry(found: list[Statement], owners: list[Any], index: int | None, name: str) -> str:
    if index is None:
        return f"[[{name}]]\n\n"
    text = "".join(one.text for one, owner in zip(found, owners, strict=True) if owner == index)
    return text if text.endswith("\n\n") else text + "\n"


def _set(found: list[Statement], place: Location, value: Any) -> list[Statement]:
    for index, one in enumerate(found):
        holds_it = one.place and not one.is_heading and place[: len(one.place)] == one.place
        if holds_it and (value is not None or one.place != place):
            edited = Statement(_edited(one.text, place[len(one.table) :], value), one.table)
            return [*found[:index], edited, *found[index + 1 :]]
    found = [kept for one in found for kept in (one.comments() if one.lies_in(place) else [one])]
    return found if value is None else _inserted(found, place, value)


def _edited(text: str, keys: Location, value: Any) -> str:
    table = document = tomlkit.parse(text)
    for key in keys[:-1]:
        if isinstance(key, str) and key not in table:
            if value is None:
                return text
            table[key] = tomlkit.inline_table()
        table = table[key]  # type: ignore[index]
    if value is None:
        table.pop(keys[-1], None)
    else:
        table[keys[-1]] = _item(value)  # type: ignore[index]
    return tomlkit.dumps(document)


def _inserted(found: list[Statement], place: Location, value: Any) -> list[Statement]:
    tables = [one.table for one in found if one.is_heading and place[: len(one.table)] == one.table]
    table = max(tables, key=len, default=())
    if len(place) > 1 and not any(one.lies_in(place[:1]) for one in found):
        text, at = f"[{place[0]}]\n{_line(place[1:], value)}\n", _room_for_a_table(found)
    else:
        neighbours = [index for index, one in enumerate(found) if one.table == table and one.place]
        text, at = _line(place[len(table) :], value), max(neighbours, default=-1) + 1
    return [*found[:at], Statement(text, table), *found[at:]]


def _line(keys: Location, value: Any) -> str:
    return f"{'.'.join(tomlkit.key(str(key)).as_string() for key in keys)} = {_item(value).as_string()}\n"


def _item(value: Any) -> Any:
    if isinstance(value, Decimal):
        return tomlkit.value(f"{value:f}")  # or 1.20 would become 1.2
    if isinstance(value, dict):
        pairs = ", ".join(_line((key,), inner).strip() for key, inner in value.items())
        return tomlkit.value(f"{{ {pairs} }}")
    if isinstance(value, list | tuple):
        return tomlkit.value(f"[{', '.join(_item(inner).as_string() for inner in value)}]")
    return tomlkit.item(value)


def _room_for_a_table(found: list[Statement]) -> int:
    last = (index for index, one in enumerate(found) if one.is_heading and one.place == LAST)
    return next((_start_of_comments(found, index) for index in last), len(found))


def _start_of_comments(found: list[Statement], index: int) -> int:
    while index and found[index - 1].is_comment:
        index -= 1
    return index


def _joined(found: list[Statement], like: str) -> str:
    toml = "".join(one.text for one in found).replace("\r\n", "\n")
    return toml.replace("\n", "\r\n") if "\r\n" in like else toml
