"""The analysis plan. Only `analysis` understands it, so a job checks it."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from stimuli.errors import InputError
from webexp.study import templates
from webexp.study.file_names import PLAN_FILE
from webexp.views.admin import jobs
from webexp.views.admin.replies import say
from webexp.views.admin.setup.drafts import TextForm, draft, proposal

blueprint = Blueprint("plan", __name__)


@blueprint.route("/plan", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form = TextForm()
    if form.saves(PLAN_FILE, default=templates.contents(templates.DEFAULT)[PLAN_FILE]):
        jobs.shelf().clear("plan")
        try:
            jobs.start("plan", lambda work: (work / PLAN_FILE).write_text(form.text.data + "\n", "utf-8"))
        except InputError as error:
            return say(f"Saved as a draft, but not checked. {error}", kind="problem")
        return say("Saved as a draft. You can publish it once it passes its check.")
    return render_template(
        "admin/setup/plan.html",
        form=form,
        findings=[one for one in proposal().review.findings if one.file == PLAN_FILE],
        job=jobs.shelf().jobs().get("plan"),
        is_new=not draft().text(PLAN_FILE),
    ), 422 if form.errors else 200


def is_unsound() -> bool:
    """Whether it is neither a template's nor has passed its check. Fixing it later would be a deviation."""
    check = jobs.shelf().jobs().get("plan")
    if PLAN_FILE not in draft().edited or (check and check.state == "done"):
        return False
    return all(draft().text(PLAN_FILE) != templates.contents(name)[PLAN_FILE] for name in templates.NAMES)
