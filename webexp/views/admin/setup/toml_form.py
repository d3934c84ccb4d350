"""A form for some settings of a TOML table. It writes only what was changed in it."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, FormField, HiddenField

from stimuli.support.toml import Location
from webexp.editing.settings_text import value_at
from webexp.study.findings import Finding
from webexp.views.admin.setup.controls import Control


def field_name(place: Location) -> str:
    return "-".join(map(str, place))


def field_id(place: Location) -> str:
    """Apart from the IDs that the participants' stylesheet knows, such as "hint"."""
    return f"set-{field_name(place)}".replace(" ", "_")


class TomlForm(FlaskForm):
    # A digest of each value that the form opened with.
    opened_with = HiddenField()
    controls: Mapping[Location, Control]
    table: Mapping[str, Any]

    @classmethod
    def of(
        cls,
        controls: Mapping[Location, Control],
        table: Mapping[str, Any],
        like: Mapping[str, Any] | None = None,
    ) -> "TomlForm":
        """It holds what was sent, or else the table. `like` fills it in instead, as if typed."""
        fields = {field_name(place): one.field for place, one in controls.items()}
        form: Any = type(cls.__name__, (cls,), fields | {"controls": controls, "table": table})
        made = form(data=form.shown(like or table))
        for place in controls:
            field = made.at(place)
            field.id = field.label.field_id = field_id(place)
        if not made.is_submitted():
            made.opened_with.data = json.dumps(made.as_stored()._digests())
        return made

    @classmethod
    def shown(cls, table: Mapping[str, Any]) -> dict[str, Any]:
        return {
            field_name(place): one.show(value_at(table, place, one.default))
            for place, one in cls.controls.items()
        }

    def as_stored(self) -> "TomlForm":
        return type(self)(formdata=None, data=self.shown(self.table))

    def at(self, place: Location, part: Location = ()) -> Field:
        """Where an error about this setting, or about a part of it, stands."""
        field = self[field_name(place)]
        if isinstance(field, FormField):
            return next((one for one in field if (one.short_name,) == part), field.by)
        return field

    def under(self, *prefix: str) -> list[Field]:
        return [self[field_name(place)] for place in self.controls if place[: len(prefix)] == prefix]

    def edits(self, if_stale: str | None = None) -> dict[Location, Any] | None:
        """None unless it was sent and can be saved. What was also changed elsewhere is refused once.

        With `if_stale`, so is a form that opened with another table. All that it holds then counts as typed.
        """
        if not self.validate_on_submit():
            return None
        stored, opened = self.as_stored(), self._opened()
        mine, theirs, edits = self._digests(), stored._digests(), {}
        if opened.keys() != mine.keys():
            self.form_errors.append("This page is out of date. Copy what you typed, and open it again.")
            return None
        if if_stale and opened != theirs:
            self.form_errors.append(if_stale)
            self.opened_with.data = json.dumps(theirs)
            return None
        for place, control in self.controls.items():
            name = field_name(place)
            is_missing = control.is_needed and value_at(self.table, place) is None
            try:
                if is_missing and not self[name].data:
                    raise ValueError("Fill this in.")
                if mine[name] in (opened[name], theirs[name]) and not is_missing:
                    continue
                if theirs[name] != opened[name]:
                    opened[name] = theirs[name]
                    now = _words(stored[name].data)
                    change = f"Changed elsewhere, to “{now}”" if now else "Emptied elsewhere"
                    raise ValueError(f"{change}. Save again to replace that.")
                edits[place] = control.read(self[name].data)
            except ValueError as error:
                self.at(place).errors = [str(error)]
        self.opened_with.data = json.dumps(opened)
        return None if self.errors else edits

    def mark(self, problems: Iterable[Finding], at: Location = ()) -> list[tuple[Finding, Field | None]]:
        """Puts each problem of the table `at` this place beside its field, if it has one."""
        marked = []
        for problem in problems:
            place = problem.setting[len(at) :]
            field = next(
                (self.at(one, place[len(one) :]) for one in self.controls if place[: len(one)] == one), None
            )
            if field:
                field.errors = [*field.errors, sentence(problem.text)]
            marked.append((problem, field))
        return marked

    def _digests(self) -> dict[str, str]:
        names = map(field_name, self.controls)
        return {name: sha256(repr(self[name].data).encode()).hexdigest()[:12] for name in names}

    def _opened(self) -> dict[str, str]:
        try:
            return dict(json.loads(self.opened_with.data))
        except (ValueError, TypeError, RecursionError):
            return {}


def _words(data: Any) -> str:
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else [data]
    return ", ".join(str({True: "yes", False: "no"}.get(one, one)) for one in parts if one != "")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].removesuffix(".") + "."
