"""The word list: shown, downloaded and replaced."""

from io import BytesIO
from pathlib import Path

from flask import Blueprint, render_template, send_file
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from stimuli.errors import InputError
from stimuli.tables import SUFFIXES
from stimuli.word_list import load_word_list, save_word_list
from webexp.editing import settings_text
from webexp.views.admin.replies import received, say, takes_upload
from webexp.views.admin.setup.drafts import draft, proposal

blueprint = Blueprint("words", __name__)

LIMIT_MB = 1
SHOWN = 200


class WordsForm(FlaskForm):
    table = FileField(
        "Another word list",
        [FileRequired("Choose a file.")],
        description=f"CSV or Excel, up to {LIMIT_MB} MB, with the columns cue, strong and weak.",
    )


@blueprint.route("/words", methods=["GET", "POST"])
@takes_upload(LIMIT_MB)
def page() -> ResponseReturnValue:
    form, name = WordsForm(), _name()
    if form.validate_on_submit():
        with received(form.table) as upload:
            triplets, tidy = load_word_list(upload), upload.with_name("tidy" + Path(name).suffix)
            save_word_list(tidy, triplets)
            with draft().locked():
                draft().save(name, tidy.read_bytes())
            return say(f"Saved a list of {len(triplets):,}. Participants get it once you publish.")
    review = proposal().review
    return render_template(
        "admin/setup/words.html",
        form=form,
        limit=LIMIT_MB,
        triplets=review.study.design.triplets if review.study else (),
        at_most=SHOWN,
        findings=[one for one in review.findings if one.file == name or one.setting[:1] == ("quiz",)],
    ), 422 if form.errors else 200


@blueprint.get("/words/download")
def download() -> ResponseReturnValue:
    path = draft().path(_name())
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        raise InputError("The study has no word list to download. Upload one.")
    return send_file(BytesIO(path.read_bytes()), as_attachment=True, download_name=path.name)


def _name() -> str:
    place = ("quiz", "word_list")
    return settings_text.read(draft(), [place])[place]
