"""What the editing pages share."""

from contextlib import AbstractContextManager, nullcontext
from hashlib import sha256

from flask import request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField, TextAreaField
from wtforms.validators import Length

from webexp.editing.draft import Draft
from webexp.editing.publishing import Proposal, propose
from webexp.study.findings import Finding
from webexp.views import database
from webexp.views.admin.replies import counted, folder, say, trimmed
from webexp.views.admin.setup.wording import page_of

MAX_LENGTH = 20_000
UNPUBLISHED = "Participants see nothing of it until you publish."


def draft() -> Draft:
    return Draft(folder())


def proposal() -> Proposal:
    return propose(draft(), database())


def editing() -> AbstractContextManager[None]:
    """A form that was sent holds the draft from reading it to writing it."""
    return draft().locked() if request.method == "POST" else nullcontext()


def status_of(form: FlaskForm) -> int:
    return 422 if form.is_submitted() else 200


def problems_at(page: str, found: Proposal) -> list[Finding]:
    return [one for one in found.review.problems if (page_of(one) or "").partition("#")[0] == page]


def problems_here(page: str | None = None) -> list[Finding]:
    """Those of the saved draft. A form that came back shows only why it did."""
    return [] if request.method == "POST" else problems_at(page or request.path, proposal())


def after_saving(page: str | None = None, onward: str | None = None) -> ResponseReturnValue:
    """A draft is saved even with mistakes, so that no typing is lost. They show when its page opens."""
    found, page = proposal(), page or request.path
    if problems_at(page, found):
        return say(
            "Saved as a draft, which cannot be published until you fix what is marked.", page, "problem"
        )
    if found.review.study is None:
        return say(
            "Saved as a draft, but not fully checked, because another part of the study has a problem.",
            url_for("admin.setup.changes"),
            "problem",
        )
    message = f"Saved. {UNPUBLISHED}"
    if found.review.problems and onward:
        message += f" Set up shows {counted(len(found.review.problems), 'problem')} to fix before that."
    return say(message, onward or url_for("admin.setup.page"))


class TextForm(FlaskForm):
    text = TextAreaField(
        "Text", [Length(max=MAX_LENGTH, message="The limit is %(max)d characters. Shorten it.")], [trimmed]
    )
    opened_with = HiddenField()
    # The file's text, if it changed while this form was open.
    theirs: str | None = None

    def saves(self, file: str, default: str = "") -> bool:
        """Saves what was sent, or else fills the form in."""
        if request.method != "POST":
            current = trimmed(draft().text(file))
            self.text.data, self.opened_with.data = current or default, _version(current)
            return False
        if not self.validate():
            return False
        with draft().locked():
            current = trimmed(draft().text(file))
            if self.text.data == current:
                return True
            if self.opened_with.data == _version(current):
                draft().save(file, f"{self.text.data}\n".encode())
                return True
        self.theirs, self.opened_with.data = current, _version(current)
        self.text.errors = [
            "This was changed elsewhere since you opened it. Save again to replace that version."
        ]
        return False


def _version(text: str) -> str:
    return sha256(text.encode()).hexdigest()
