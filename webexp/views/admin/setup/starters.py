"""Starts the draft afresh from a template."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webexp.study import templates
from webexp.study.creation import from_template
from webexp.study.file_names import SETTINGS_FILE
from webexp.views.admin.replies import say
from webexp.views.admin.setup.drafts import draft

blueprint = Blueprint("starters", __name__)


@blueprint.get("/templates")
def page() -> str:
    descriptions = {name: templates.description(name) for name in templates.NAMES}
    return render_template("admin/setup/starters.html", descriptions=descriptions, edited=draft().edited)


@blueprint.post("/templates")
def start() -> ResponseReturnValue:
    name = request.form.get("template", "")
    with draft().locked():
        for file, content in from_template(name, draft().text(SETTINGS_FILE)).items():
            draft().save(file, content)
    return say(
        f"Your draft now follows the template {name}. Look it over, then check and publish it.",
        url_for("admin.setup.page"),
    )
