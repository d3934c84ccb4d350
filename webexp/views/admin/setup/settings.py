"""The settings that a study has once, as one form."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectMultipleField

from stimuli.support.toml import Location
from webexp.editing import settings_text, word_lists
from webexp.study.blocks import Block
from webexp.study.file_names import SETTINGS_FILE
from webexp.study.settings import DEMOGRAPHICS, Settings
from webexp.views.admin.setup.controls import Control, controls
from webexp.views.admin.setup.drafts import after_saving, draft, editing, problems_here, status_of
from webexp.views.admin.setup.labels import about
from webexp.views.admin.setup.toml_form import TomlForm

blueprint = Blueprint("settings", __name__)

SECTIONS = {
    "The study": ("title", "researcher"),
    "Ethics": ("ethics",),
    "Recruiting": ("recruitment",),
    "Pay": ("pay",),
    "The quiz": ("quiz",),
    "Who may take part": ("eligibility", "demographics"),
}


@blueprint.route("/settings", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    with editing():
        document = settings_text.read(draft())
        form = TomlForm.of(controls_of(document, word_lists.names(draft())), document)
        if (edits := form.edits()) is not None:
            settings_text.save(draft(), settings_text.change(draft().text(SETTINGS_FILE), edits))
            return after_saving()
    marked = form.mark(problems_here())
    return render_template(
        "admin/setup/settings.html", form=form, sections=SECTIONS, marked=marked
    ), status_of(form)


def controls_of(document: dict[str, Any], lists: list[str]) -> dict[Location, Control]:
    found = {place: one for place, one in controls(Settings, (), lists).items() if place[0] != "identity"}
    # Nothing is more general than the quiz, so its fields show what holds where nothing is written.
    for key, default in Block(name="", trials=1, time_limit_s=1).model_dump().items():
        if (control := found.get(("quiz", key))) and control.default is None:
            found["quiz", key] = replace(control, default=default)
    has_trials = not document.get("blocks") or "trials" in document.get("quiz", {})
    # A form that was sent keeps its fields, whatever became of the blocks since.
    if not ("quiz-trials" in request.form if request.method == "POST" else has_trials):
        del found["quiz", "trials"]
    label = about(("demographics",))
    choices = [SelectChoice(name, words.capitalize()) for name, words in DEMOGRAPHICS.items()]
    found[("demographics",)] = Control(
        SelectMultipleField(label.label, choices=choices, description=label.help),
        lambda written: [name for name in DEMOGRAPHICS if name in map(str.lower, written)],
        list,
        tuple(DEMOGRAPHICS),
    )
    return found
