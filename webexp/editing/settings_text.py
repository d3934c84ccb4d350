"""Reads and changes single settings in `study.toml`, and leaves its comments and layout as they are."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import tomlkit
from pydantic import BaseModel
from tomlkit.items import AoT, Table

from stimuli.support.toml import read_toml
from webexp.editing.draft import Draft
from webexp.study.file_names import SETTINGS_FILE
from webexp.study.settings import Settings

Place = tuple[str, ...]


def read(draft: Draft, places: list[Place]) -> dict[Place, Any]:
    """What stands at each place, or else its default. A draft's values may be wrong, but have their types."""
    if SETTINGS_FILE not in draft.edited:
        read_toml(Settings, draft.path(SETTINGS_FILE))  # whoever broke it by hand must mend it by hand
    document = tomllib.loads(draft.text(SETTINGS_FILE), parse_float=Decimal)
    return {place: _read(document, Settings, place) for place in places}


def _read(table: Mapping[str, Any], model: type[BaseModel], place: Place) -> Any:
    key, field = place[0], model.model_fields[place[0]]
    if len(place) > 1:
        return _read(table.get(key, {}), field.annotation, place[1:])  # type: ignore[arg-type]
    return table.get(key, None if field.is_required() else field.get_default(call_default_factory=True))


def change(toml: str, values: Mapping[Place, Any]) -> str:
    """None removes a setting. `conditions` is a list in the file's order, with None for one to remove."""
    document = tomlkit.parse(toml)
    for (*path, key), value in values.items():
        table: Any = document
        for name in path:
            table = table.setdefault(name, {})
        if key == "conditions":
            _change_conditions(table[key], value)
        else:
            _set(table, key, value)
    return tomlkit.dumps(document)


def _change_conditions(tables: Any, conditions: list[dict[str, Any] | None]) -> None:
    with _closing_comments_kept(tables):
        for index, condition in enumerate(conditions):
            if condition and index == len(tables):
                tables.append({})
                if isinstance(tables, AoT):
                    tables[index].trivia.indent = "\n"
            for key, value in (condition or {}).items():
                if str(tables[index].get(key, "")).strip() != str(value):
                    _set(tables[index], key, value)
        for index in reversed(range(min(len(conditions), len(tables)))):
            if conditions[index] is None:
                del tables[index]


def _set(table: Any, key: str, value: Any) -> None:
    if isinstance(value, Decimal):
        value = tomlkit.value(f"{value:f}")  # or 1.20 would become 1.2
    if value is None:
        table.pop(key, None)
    elif key in table:
        table[key] = value
    else:
        with _closing_comments_kept(table):
            table[key] = value


@contextmanager
def _closing_comments_kept(item: Any) -> Iterator[None]:
    """tomlkit counts the comments above a heading as the end of the table before. They must stay last."""

    def body() -> list[Any]:
        table = item[-1] if isinstance(item, AoT) else item
        return table.value.body if isinstance(table, Table) else []

    closing = []
    while body() and body()[-1][0] is None and body()[-1][1].as_string():
        closing.append(body().pop())
    yield
    body().extend(reversed(closing))
