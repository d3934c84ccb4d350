"""The way from a new study to an open one: edit, publish, preview, open."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from tomllib import TOMLDecodeError

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from stimuli.errors import InputError
from stimuli.support.text import read_text
from webexp.editing import publishing, settings_text
from webexp.editing.draft import why_read_only
from webexp.participation import enrolment
from webexp.storage.designs import current_design
from webexp.study.file_names import SETTINGS_FILE
from webexp.study.findings import Finding, note
from webexp.views import database, records
from webexp.views.admin.replies import folder, say
from webexp.views.admin.setup import entries, phrases, plan, settings, starters, texts, wording, words
from webexp.views.admin.setup.drafts import draft, proposal
from webexp.views.admin.setup.toml_form import sentence

blueprint = Blueprint("setup", __name__)
for editor in (starters, settings, entries, texts, words, phrases, plan):
    blueprint.register_blueprint(editor.blueprint, url_prefix=f"/setup{editor.blueprint.url_prefix or ''}")


@blueprint.context_processor
def _helpers() -> dict[str, object]:
    return {"read_only": why_read_only(folder(), database()), "wording": wording, "sentence": sentence}


@blueprint.before_request
def _refuse_edits() -> None:
    is_edit = request.method == "POST" and request.endpoint != "admin.setup.preview"
    if is_edit and (reason := why_read_only(folder(), database())):
        raise InputError(reason)


@blueprint.get("/setup")
def page() -> str:
    found = proposal()
    return render_template(
        "admin/setup/overview.html",
        proposal=found,
        wrong=_editors_of(found.review.problems),
        changed=_editors_of(_edits()),
    )


def _edits() -> Iterator[Finding]:
    """The edited files, and the edited tables of `study.toml`, which has several pages."""
    edited = draft().edited
    yield from (Finding("note", "", file) for file in edited if file != SETTINGS_FILE)
    with suppress(InputError, TOMLDecodeError):
        old, new = settings_text.parsed(read_text(folder() / SETTINGS_FILE)), settings_text.read(draft())
        yield from (note((table,), "") for table in old | new if old.get(table) != new.get(table))


def _editors_of(findings: Iterable[Finding]) -> set[str]:
    return {re.split(r"/edit|[?#]", wording.page_of(finding) or "")[0] for finding in findings}


@blueprint.get("/setup/publish")
def changes() -> str:
    found = proposal()
    return render_template(
        "admin/setup/publish.html", proposal=found, unsound=plan.is_unsound(found), job=plan.check_of(found)
    )


@blueprint.post("/setup/publish")
def publish() -> ResponseReturnValue:
    if plan.is_unsound(proposal()):
        raise InputError("The analysis plan has not passed its check.")
    is_new = publishing.publish(draft(), records(), request.form.get("fingerprint", ""))
    return say("Published." if is_new else "Everything was published already.", url_for(".page"))


@blueprint.post("/setup/discard")
def discard() -> ResponseReturnValue:
    names = request.form.getlist("file")
    with draft().locked():
        for name in names:
            draft().discard(name)
    return say(f"Discarded your unpublished edits of: {'; '.join(map(wording.title_of, names))}.")


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    name = request.form.get("condition", "")
    with database().snapshot() as connection:
        if name not in [condition.name for condition in current_design(connection).conditions]:
            raise InputError("The study no longer has that condition.")
    run = database().write(enrolment.preview, name)
    return redirect(url_for("preview.consent", token=run.row.token), 303)
