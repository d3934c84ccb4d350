"""The analysis plan. Only `analysis` understands it, so a job checks it."""

from importlib.resources import files

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from stimuli.errors import InputError
from webexp.storage.plans import FILE
from webexp.views.admin import jobs
from webexp.views.admin.replies import say
from webexp.views.admin.setup.drafts import TextForm, draft, proposal

blueprint = Blueprint("plan", __name__)


@blueprint.route("/plan", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form = TextForm()
    if form.saves(FILE, default=files("webexp.study").joinpath(FILE).read_text("utf-8")):
        jobs.shelf().clear("plan")
        try:
            jobs.start("plan", lambda work: (work / FILE).write_text(form.text.data + "\n", "utf-8"))
        except InputError as error:
            return say(f"Saved as a draft, but not checked. {error}", kind="problem")
        return say("Saved. The plan counts from when you publish it.")
    return render_template(
        "admin/setup/plan.html",
        form=form,
        findings=[one for one in proposal().review.findings if one.file == FILE],
        job=jobs.shelf().jobs().get("plan"),
        is_new=not draft().text(FILE),
    ), 422 if form.errors else 200


def is_unsound() -> bool:
    """Whether the plan was edited and has not passed its check. Fixing it later would be a deviation."""
    check = jobs.shelf().jobs().get("plan")
    return FILE in draft().edited and not (check and check.state == "done")
