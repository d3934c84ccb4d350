"""The field that suits a setting's type. It only turns text into that type: `readiness` judges the values."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from wtforms import BooleanField, Form, FormField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.fields.core import UnboundField
from wtforms.validators import Length

from stimuli.support.toml import Location
from stimuli.tables.cells import decimal_mark
from webexp.study.blocks import Reward
from webexp.views.admin.replies import trimmed
from webexp.views.admin.setup.labels import Label, about

# Typed for a text that is to be empty, where an empty box would leave it to a more general level.
NONE = "-"
NUMBER = re.compile(r"-?([0-9]{1,12}(\.[0-9]{0,12})?|\.[0-9]{1,12})")
REWARDS = {"word": ("strong", "weak"), "mark": ("intent", "other")}
_FITS = Length(max=10_000, message="The limit is %(max)d characters. Shorten it.")


@dataclass(frozen=True)
class Control:
    field: UnboundField
    # From what the file holds to what the field holds, and back. None stands for nothing written.
    show: Callable[[Any], Any]
    read: Callable[[Any], Any]
    default: Any = None
    is_needed: bool = False


def controls(
    model: type[BaseModel], at: Location, word_lists: list[str], unset: str = ""
) -> dict[Location, Control]:
    """For each setting of a table that stands `at` this place, by its place in the table.

    `unset` says what holds where a setting that may be left out is.
    """
    found: dict[Location, Control] = {}
    for key, info in sorted(model.model_fields.items(), key=lambda item: about((*at, item[0])).rank):
        types, label = list(_alternatives(info.annotation)), about((*at, key))
        if types == [NoneType]:  # only there to be refused
            continue
        if Reward not in types and _is_a_table(types[0]):
            found |= {(key, *place): one for place, one in controls(types[0], (*at, key), word_lists).items()}
        elif not any(_is_a_table(inner) for one in types for inner in get_args(one)):
            label = replace(label, unset=label.unset or unset * (NoneType in types))
            if key == "word_list":
                label = replace(label, choices={name: name for name in word_lists})
            default = None if info.is_required() or label.unset else info.default
            found[(key,)] = replace(_control(types, label), default=default, is_needed=info.is_required())
    return found


def _alternatives(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _alternatives(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        yield from (one for part in get_args(annotation) for one in _alternatives(part))
    else:
        yield annotation


def _is_a_table(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _control(types: list[Any], label: Label) -> Control:
    if Reward in types:
        return _reward(label)
    if get_origin(types[0]) is Literal or label.choices:
        choices = label.choices or {one: one for one in get_args(types[0])}
        spelt = {name.lower(): name for name in choices} | {name: name for name in choices}
        return Control(
            _select(label, choices),
            lambda name: spelt.get(name) or spelt.get(str(name).strip().lower(), ""),
            lambda name: name or None,
        )
    if bool in types and label.unset:
        words = {True: "yes", False: "no"}
        field = _select(label, {"yes": "Yes", "no": "No"})
        return Control(field, lambda truth: words.get(truth, ""), {"yes": True, "no": False}.get)
    if bool in types:
        return Control(BooleanField(label.label, description=label.help), bool, bool)
    if any(get_origin(one) is tuple for one in types):
        return _list(label)
    if str in types:
        return text(label, is_optional=NoneType in types)
    read = partial(number, is_whole={float, Decimal}.isdisjoint(types), is_optional=NoneType in types)
    return Control(box(label, inputmode="decimal"), _plain, read)


def box(label: Label, **attributes: str) -> UnboundField:
    attributes |= {"dir": "auto"} | ({"placeholder": label.unset} if label.unset else {})
    if label.rows:
        return TextAreaField(
            label.label, [_FITS], [trimmed], label.help, render_kw=attributes | {"rows": label.rows}
        )
    # Browsers drop the line breaks of a one-line box.
    filters = [lambda typed: trimmed(typed).replace("\n", " ")]
    return StringField(label.label, [_FITS], filters, label.help, render_kw=attributes)


def _select(label: Label, choices: Mapping[str, str]) -> UnboundField:
    options = [SelectChoice(*one) for one in ({"": label.unset} if label.unset else {}).items()]
    options += [SelectChoice(*one) for one in choices.items()]
    return SelectField(label.label, choices=options, description=label.help)


def text(label: Label, *, is_optional: bool) -> Control:
    if not label.unset:
        return Control(box(label), _plain, lambda typed: typed or (None if is_optional else ""))
    return Control(
        box(replace(label, help=f"{label.help} For none here, type just a hyphen.")),
        lambda written: NONE if written == "" else _plain(written),
        lambda typed: "" if typed == NONE else typed or None,
    )


def _list(label: Label) -> Control:
    def show(written: Any) -> str:
        items = written if isinstance(written, list | tuple) else [] if written is None else [written]
        # A scale's point that has no label shows its number.
        return ("\n" if label.rows else ", ").join(_plain(one) or str(n) for n, one in enumerate(items, 1))

    def read(typed: str) -> list[str]:
        return [one.strip() for one in typed.split("\n" if label.rows else ",") if one.strip()]

    return Control(box(label), show, read)


def number(typed: str, *, is_whole: bool = False, is_optional: bool = False) -> int | Decimal | None:
    if is_optional and not typed:
        return None
    # A comma is the only decimal mark on some phones, but 1,500 may be a thousand and a half.
    if decimal_mark(typed) == ",":
        typed = typed.replace(",", ".")
    if not NUMBER.fullmatch(typed) or (is_whole and "." in typed):
        raise ValueError("Write a whole number." if is_whole else "Write a number like 1.20, with no unit.")
    return Decimal(typed) if "." in typed else int(typed)


def _plain(written: Any) -> str:
    return "" if written is None else str(written)


def _reward(label: Label) -> Control:
    class Chances(Form):
        by = _select(label, {"word": "A word", "mark": "Following or countering one’s own mark"})
        strong = box(Label("Chance for the strong associate"), inputmode="decimal")
        weak = box(Label("Chance for the weak associate"), inputmode="decimal")
        intent = box(Label("Chance for the marked word"), inputmode="decimal")
        other = box(Label("Chance for the other word"), inputmode="decimal")

    def show(written: Mapping[str, Any] | None) -> dict[str, str]:
        by = "" if not written else "mark" if "intent" in written else "word"
        return {"by": by} | {key: _plain((written or {}).get(key)) for key in Reward.model_fields}

    def read(typed: dict[str, str]) -> dict[str, Any] | None:
        try:
            return {key: number(typed[key]) for key in REWARDS.get(typed["by"], ())} or None
        except ValueError:
            raise ValueError("Give both chances, as numbers like 0, 0.15 or 1.") from None

    return Control(FormField(Chances), show, read)
