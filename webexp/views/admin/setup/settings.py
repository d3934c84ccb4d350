"""The settings, as one form."""

import json
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Field

from webexp.editing import settings_text
from webexp.study.file_names import SETTINGS_FILE
from webexp.study.findings import Finding
from webexp.views.admin.setup.drafts import after_saving, draft, problems_in, proposal
from webexp.views.admin.setup.settings_form import FIELDS, SECTIONS, SettingsForm
from webexp.views.admin.setup.wording import sentence

blueprint = Blueprint("settings", __name__)

PLACES = {name: tuple(name.split("-")) for name in [*FIELDS, "conditions"]}


@blueprint.route("/settings", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    problems = []
    if request.method == "POST":
        form = SettingsForm()
        if form.validate() and _saves(form):
            return after_saving(SETTINGS_FILE)
    else:
        form, problems = _filled_in(), problems_in(SETTINGS_FILE, proposal())
        form.opened_with.data = json.dumps(_comparable(form))
    marked = [(problem, _field_of(form, problem)) for problem in problems]
    for problem, field in marked:
        if field:
            field.errors = [*field.errors, sentence(problem.text)]
    status = 422 if request.method == "POST" else 200
    return render_template("admin/setup/settings.html", form=form, sections=SECTIONS, marked=marked), status


def _filled_in() -> Any:
    stored = settings_text.read(draft(), list(PLACES.values()))
    data = {name: stored[place] for name, place in PLACES.items()}
    data["conditions"] = [*({"called": one.get("name"), **one} for one in data["conditions"]), {}]
    return SettingsForm(formdata=None, data=data)


def _values(form: Any) -> dict[str, Any]:
    conditions = [
        None
        if one["remove"] or not (one["called"] or one["hint"])
        else {"name": one["called"], "hint": one["hint"], "measure_intent": one["measure_intent"]}
        for one in form.conditions.data
    ]
    return {name: form[name].data for name in FIELDS} | {"conditions": conditions}


def _comparable(form: Any) -> dict[str, str]:
    return {name: repr(value) for name, value in _values(form).items()}


def _saves(form: Any) -> bool:
    """Refuses only a setting that was changed both here and elsewhere."""
    values, mine, opened = _values(form), _comparable(form), _opened_with(form)
    if not any(values["conditions"]):
        form.form_errors.append("Keep at least one condition.")
        return False
    with draft().locked():
        current = _filled_in()
        theirs = _comparable(current)
        changed = [name for name in mine if mine[name] not in (opened.get(name), theirs[name])]
        clashes = [name for name in changed if theirs[name] != opened.get(name)]
        if not clashes:
            toml = draft().text(SETTINGS_FILE)
            edited = settings_text.change(toml, {PLACES[name]: values[name] for name in changed})
            if edited != toml:
                draft().save(SETTINGS_FILE, edited.encode())
            return True
    for name in clashes:
        if name == "conditions":
            form.form_errors.append("The conditions were changed elsewhere. Open Settings again to see how.")
        else:
            form[name].errors = [f"Changed elsewhere, to “{current[name].data}”. Save again to replace that."]
            opened[name] = theirs[name]
    form.opened_with.data = json.dumps(opened)
    return False


def _opened_with(form: Any) -> dict[str, str]:
    try:
        return dict(json.loads(form.opened_with.data))
    except (ValueError, TypeError, RecursionError):
        return {}


def _field_of(form: Any, problem: Finding) -> Field | None:
    match problem.setting:
        case ("conditions", int(index), str(key)):
            return getattr(form.conditions[index].form, "called" if key == "name" else key, None)
    name = "-".join(part for part in problem.setting if isinstance(part, str))
    return form[name] if name in FIELDS else None
