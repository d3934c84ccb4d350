"""The study link: consent, or the way back to a run."""

import re
from urllib.parse import urlencode

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webexp.participation import enrolment
from webexp.participation.participant import Run
from webexp.storage import ledger
from webexp.storage.designs import load_design, study_row
from webexp.study.design import Design
from webexp.study.recruiters import Recruiter
from webexp.views import database
from webexp.views.participant.context import consent_page, recruiter_of

blueprint = Blueprint("entry", __name__)


@blueprint.get("/")
def welcome() -> ResponseReturnValue:
    with database().snapshot() as connection:
        study = study_row(connection)
        design, recruiter = load_design(connection, study.design), recruiter_of(study)
        run = enrolment.resume(connection, _recruiter_id(design, recruiter))
        has_room = enrolment.has_room(study, enrolment.slots_taken(connection, study))
    if run:
        return _onward(run, recruiter)
    if not has_room:
        return _closed(design, recruiter)
    return _consent_page(design)


@blueprint.post("/consent")
def consent() -> ResponseReturnValue:
    design, recruiter = _terms()
    recruiter_id = _recruiter_id(design, recruiter)
    if request.form.get("agree") != "yes":
        return _decline(design, recruiter, database().read(enrolment.resume, recruiter_id))
    visit = request.form.get("visit", "")
    try:
        run = database().write(
            enrolment.consent,
            recruiter_id,
            visit if re.fullmatch("[0-9a-f]{32}", visit) else None,
            request.form.get("design"),
        )
    except enrolment.Closed:
        return _closed(design, recruiter)
    except enrolment.TermsChanged:
        return _consent_page(_terms()[0], changed=True), 409
    return _onward(run, recruiter)


@blueprint.get("/health")
def health() -> ResponseReturnValue:
    database().check_health()
    return {"status": "ok"}


def _terms() -> tuple[Design, Recruiter]:
    with database().snapshot() as connection:
        study = study_row(connection)
        return load_design(connection, study.design), recruiter_of(study)


def _recruiter_id(design: Design, recruiter: Recruiter) -> str | None:
    if not recruiter.id_parameter:
        return None
    return recruiter.read_id(request.args) or abort(
        make_response(render_template("no_id.html", design=design, recruiter=recruiter), 400)
    )


def _consent_page(design: Design, changed: bool = False) -> str:
    query = urlencode(list(request.args.items(multi=True)))
    return consent_page(design, action=f"{url_for('.consent')}?{query}", changed=changed)


def _closed(design: Design, recruiter: Recruiter) -> ResponseReturnValue:
    is_over = database().read(ledger.latest, ledger.Kind.ID_REMOVAL)
    return render_template("closed.html", design=design, recruiter=recruiter, is_over=is_over), 403


def _decline(design: Design, recruiter: Recruiter, run: Run | None) -> ResponseReturnValue:
    """The form may be a leftover of someone who agreed in another tab."""
    if run is None:
        return render_template("declined.html", design=design, recruiter=recruiter)
    if run.row.ended_at is None:
        return redirect(url_for("run.ask_to_stop", token=run.token, declined=1), 303)
    return _onward(run, recruiter)


def _onward(run: Run, recruiter: Recruiter) -> ResponseReturnValue:
    if run.row.ended_at is None:
        return redirect(url_for("run.page", token=run.token), 303)
    # Whoever guessed this ID learns nothing about the run, nor its token.
    return render_template("taken_part.html", design=run.design, recruiter=recruiter, run=run)
