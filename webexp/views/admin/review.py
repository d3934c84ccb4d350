"""Review: Prolific's export, beside what happened here."""

import time
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from webexp.decisions import reconciliation
from webexp.decisions.prolific_export import read_submissions
from webexp.decisions.undo import undo
from webexp.views import database, records
from webexp.views.admin import jobs
from webexp.views.admin.replies import counted, received, say, takes_upload

blueprint = Blueprint("review", __name__)

LIMIT_MB = 20


class ExportForm(FlaskForm):
    table = FileField(
        "Prolific’s export",
        [FileRequired("Choose the file.")],
        description=f"Up to {LIMIT_MB} MB. Only each person’s status is kept; the demographics are not.",
    )


@blueprint.route("/review", methods=["GET", "POST"])
@takes_upload(LIMIT_MB)
def page() -> ResponseReturnValue:
    form = ExportForm()
    if form.validate_on_submit():
        with received(form.table) as path:
            review = records().decide(reconciliation.reconcile, read_submissions(path))
            jobs.shelf().keep("review", _as_shown(review))
            return say(f"Compared. {counted(review.changed, 'status is', 'statuses are')} new.")
    return render_template(
        "admin/review.html",
        form=form,
        limit=LIMIT_MB,
        review=jobs.shelf().kept("review"),
        unreviewed=database().read(reconciliation.unreviewed),
    ), 422 if form.errors else 200


@blueprint.post("/review/undo")
def undo_statuses() -> ResponseReturnValue:
    records().decide(undo, request.form.get("decision", ""))
    jobs.shelf().clear("review")
    return say("The statuses from that export no longer hold.")


def _as_shown(review: reconciliation.Review) -> dict[str, Any]:
    mismatches: dict[str, list[tuple[str, str | None, str]]] = {}
    for one in review.mismatches:
        mismatches.setdefault(one.problem.value, []).append((one.recruiter_id, one.participant, one.detail))
    return {
        "at": time.time(),
        "approve": review.approve,
        "mismatches": mismatches,
        "statuses": review.statuses.most_common(),
        "decision": review.changed and review.decision,
    }
