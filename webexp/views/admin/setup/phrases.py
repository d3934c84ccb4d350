"""Buttons and messages: the catalogue of phrases, edited here or in a file."""

import re
from dataclasses import replace
from functools import cache
from io import BytesIO
from typing import Any

from flask import Blueprint, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.support.toml import Location
from webexp.editing import settings_text
from webexp.editing.statements import statements
from webexp.study.file_names import PHRASES_FILE
from webexp.study.phrases.catalogue import PHRASES, SOURCE, Phrase, forms_of
from webexp.study.phrases.reading import FORMS, read_phrases
from webexp.views.admin.replies import received, say, takes_upload
from webexp.views.admin.setup.controls import Control, box, text
from webexp.views.admin.setup.drafts import UNPUBLISHED, after_saving, draft, editing, proposal, status_of
from webexp.views.admin.setup.labels import Label, about
from webexp.views.admin.setup.toml_form import TomlForm, sentence

blueprint = Blueprint("phrases", __name__, url_prefix="/phrases")

LIMIT_MB = 1
SECTIONS = list(dict.fromkeys(key.partition(".")[0] for key in PHRASES))
_FORM = re.compile(rf"\s*({'|'.join(FORMS)})\s*:(.*)")


class CatalogueForm(FlaskForm):
    catalogue = FileField(
        "Your catalogue",
        [FileRequired("Choose a file.")],
        description="It replaces every phrase of this study. One that it leaves out stays in English.",
    )


@blueprint.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    with editing():
        try:
            if PHRASES_FILE not in draft().edited:
                read_phrases(draft().path(PHRASES_FILE))
        except InputError as error:
            if request.method == "POST":
                raise
            return say(f"Correct the catalogue, and upload it. {error}", url_for(".upload"), "problem")
        form = TomlForm.of(_controls(), settings_text.parsed(_catalogue()))
        if (edits := form.edits()) is not None:
            if edits:
                draft().save(PHRASES_FILE, settings_text.change(_catalogue(), edits).encode())
            return after_saving()
    findings = [one for one in proposal().review.findings if one.file == PHRASES_FILE]
    problems = [one for one in findings if one.level == "problem"]
    return render_template(
        "admin/setup/phrases.html",
        form=form,
        sections=SECTIONS,
        notes=_notes(),
        marked=[] if form.is_submitted() else form.mark(problems),
        findings=[one for one in findings if one not in problems],
    ), status_of(form)


@blueprint.route("/upload", methods=["GET", "POST"])
@takes_upload(LIMIT_MB)
def upload() -> ResponseReturnValue:
    form = CatalogueForm()
    if form.validate_on_submit():
        with received(form.catalogue) as path:
            read_phrases(path)
            with draft().locked():
                draft().save(PHRASES_FILE, read_text(path).encode())
            return say(f"Saved. {UNPUBLISHED}", url_for(".page"))
    return render_template("admin/setup/new_phrases.html", form=form, limit=LIMIT_MB), status_of(form)


@blueprint.get("/download")
def download() -> ResponseReturnValue:
    content = SOURCE if "english" in request.args else _catalogue()
    return send_file(BytesIO(content.encode()), "text/plain", as_attachment=True, download_name=PHRASES_FILE)


def _catalogue() -> str:
    return draft().text(PHRASES_FILE) or SOURCE


def _controls() -> dict[Location, Control]:
    """Each is labelled with its English, which also holds where its box is left empty."""
    found: dict[Location, Control] = {
        ("language",): replace(text(about(("language",)), is_optional=True), default="en")
    }
    for key, english in PHRASES.items():
        shown = _lines(english)
        place, note = tuple(key.split(".")), _notes().get(tuple(key.split(".")), "")
        label = Label(
            forms_of(english)["other"], note, rows=sum(1 + len(line) // 45 for line in shown.split("\n"))
        )
        if "{count}" in shown:
            found[place] = Control(box(label), _lines, _forms, english)
        else:
            found[place] = replace(text(label, is_optional=True), default=english)
    return found


@cache
def _notes() -> dict[Location, str]:
    """What the English catalogue's comments tell a translator of a heading or a phrase."""
    notes, above = {}, []
    for one in statements(SOURCE):
        above += [comment.text.strip("# \n") for comment in one.comments()]
        if not one.is_comment:
            notes[one.place], above = sentence(" ".join(above)) if above else "", []
    return notes


def _lines(phrase: Phrase) -> str:
    return phrase if isinstance(phrase, str) else "\n".join(f"{form}: {one}" for form, one in phrase.items())


def _forms(typed: str) -> Any:
    lines = [_FORM.fullmatch(line) for line in typed.split("\n") if line.strip()]
    if not any(lines):
        return typed or None
    if not all(lines):
        raise ValueError(f"Begin each line with its form and a colon. The forms are {', '.join(FORMS)}.")
    forms = {line[1]: line[2].strip() for line in lines if line}
    if len(forms) < len(lines):
        raise ValueError("Two lines begin with the same form. Keep one of them.")
    return forms
