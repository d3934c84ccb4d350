"""The word lists: shown, downloaded, replaced and added."""

from io import BytesIO
from pathlib import Path

from flask import Blueprint, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired
from wtforms import StringField

from stimuli.errors import InputError
from stimuli.tables import SUFFIXES
from stimuli.word_list import load_word_list, save_word_list
from webexp.editing import word_lists
from webexp.views.admin.replies import errors_at, received, say, takes_upload
from webexp.views.admin.setup.drafts import draft, proposal, status_of

blueprint = Blueprint("words", __name__)

LIMIT_MB = 1
SHOWN = 200
_FORMAT = f"CSV or Excel, up to {LIMIT_MB} MB, with the columns cue, strong and weak."


class WordsForm(FlaskForm):
    table = FileField("The list to put in its place", [FileRequired("Choose a file.")], description=_FORMAT)


class NewListForm(FlaskForm):
    called = StringField("Name", description="Such as transfer. Participants never see it.")
    table = FileField("File", [FileRequired("Choose a file.")], description=_FORMAT)


@blueprint.route("/words", methods=["GET", "POST"])
@takes_upload(LIMIT_MB)
def page() -> ResponseReturnValue:
    form, name = WordsForm(), _name()
    if form.validate_on_submit() and (count := _saves(form.table, name)):
        return say(f"Saved a list of {count:,}. Participants get it once you publish.")
    review = proposal().review
    try:
        triplets = load_word_list(draft().path(name))
    except InputError:
        triplets = []
    about_words = ("trials", "word_list", "example")
    return render_template(
        "admin/setup/words.html",
        form=form,
        limit=LIMIT_MB,
        name=name,
        names=word_lists.names(draft()),
        is_unused=review.study and name not in review.study.settings.word_lists,
        triplets=triplets,
        at_most=SHOWN,
        findings=[one for one in review.findings if one.file == name or set(about_words) & set(one.setting)],
    ), status_of(form)


@blueprint.route("/words/new", methods=["GET", "POST"])
@takes_upload(LIMIT_MB)
def add() -> ResponseReturnValue:
    form = NewListForm()
    if form.validate_on_submit():
        with errors_at(form.called):
            name = word_lists.new_name(draft(), form.called.data or "")
            if count := _saves(form.table, name):
                return say(f"Saved a list of {count:,}.", url_for(".page", name=name))
    return render_template("admin/setup/new_words.html", form=form, limit=LIMIT_MB), status_of(form)


@blueprint.get("/words/download")
def download() -> ResponseReturnValue:
    path = draft().path(_name())
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        raise InputError("The study has no such word list to download. Upload one.")
    return send_file(BytesIO(path.read_bytes()), as_attachment=True, download_name=path.name)


def _saves(field: FileField, name: str) -> int:
    """How many triplets it has, or 0 with the error at the field."""
    with received(field) as upload:
        triplets, tidy = load_word_list(upload), upload.with_name("tidy" + Path(name).suffix)
        save_word_list(tidy, triplets)
        with draft().locked():
            draft().save(name, tidy.read_bytes())
        return len(triplets)
    return 0


def _name() -> str:
    names = word_lists.names(draft())
    if (name := request.args.get("name", names[0])) not in names:
        raise InputError("The study has no such word list.")
    return name
