"""The way from a new study to an open one: edit, publish, preview, open."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from stimuli.errors import InputError
from webexp.editing import publishing
from webexp.editing.draft import why_read_only
from webexp.participation import enrolment
from webexp.storage.designs import current_design
from webexp.study.file_names import PLAN_FILE
from webexp.views import database, records
from webexp.views.admin.replies import folder, say
from webexp.views.admin.setup import plan, settings, texts, words
from webexp.views.admin.setup.drafts import draft, proposal
from webexp.views.admin.setup.wording import label_of, page_of, sentence, shown, title_of

blueprint = Blueprint("setup", __name__)
for editor in (settings, texts, words, plan):
    blueprint.register_blueprint(editor.blueprint, url_prefix="/setup")


@blueprint.context_processor
def _helpers() -> dict[str, object]:
    return {
        "read_only": why_read_only(folder(), database()),
        "label_of": label_of,
        "page_of": page_of,
        "sentence": sentence,
        "shown": shown,
        "title_of": title_of,
    }


@blueprint.before_request
def _refuse_edits() -> None:
    is_edit = request.method == "POST" and request.endpoint != "admin.setup.preview"
    if is_edit and (reason := why_read_only(folder(), database())):
        raise InputError(reason)


@blueprint.get("/setup")
def page() -> str:
    return render_template("admin/setup/overview.html", proposal=proposal(), texts=texts.TITLES)


@blueprint.get("/setup/publish")
def changes() -> str:
    return render_template(
        "admin/setup/publish.html", proposal=proposal(), unsound=PLAN_FILE if plan.is_unsound() else None
    )


@blueprint.post("/setup/publish")
def publish() -> ResponseReturnValue:
    if plan.is_unsound():
        raise InputError("The analysis plan has not passed its check.")
    is_new = publishing.publish(draft(), records(), request.form.get("fingerprint", ""))
    return say("Published." if is_new else "Everything was published already.", url_for(".page"))


@blueprint.post("/setup/discard")
def discard() -> ResponseReturnValue:
    name = request.form.get("file", "")
    with draft().locked():
        draft().discard(name)
    return say(f"{title_of(name)}: your unpublished edit is discarded.")


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    name = request.form.get("condition", "")
    with database().snapshot() as connection:
        if name not in [condition.name for condition in current_design(connection).conditions]:
            raise InputError("The study no longer has that condition.")
    run = database().write(enrolment.preview, name)
    return redirect(url_for("preview.consent", token=run.row.token), 303)
