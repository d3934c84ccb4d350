"""The study link: consent, or the way back to a run."""

import re
import secrets

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Row, select

from webexp.participation import enrolment
from webexp.participation.participant import Run
from webexp.storage.designs import load_design, study_row
from webexp.study import places
from webexp.study.design import Design
from webexp.study.recruiters import Recruiter, recruiter_for
from webexp.study.settings import Recruitment
from webexp.views import database

blueprint = Blueprint("entry", __name__)


@blueprint.get("/")
def welcome() -> ResponseReturnValue:
    with database().snapshot() as connection:
        study = study_row(connection)
        design, recruiter = load_design(connection, study.design), recruiter_of(study)
        recruiter_id = _recruiter_id(design, recruiter)
        has_been_here = enrolment.token_of(connection, recruiter_id)
        has_room = enrolment.has_room(study, enrolment.slots_taken(connection, study))
    if has_been_here and (run := database().read(enrolment.resume, recruiter_id)):
        return _onward(run, recruiter)
    if not has_room:
        return render_template("closed.html", design=design, recruiter=recruiter), 403
    return _consent_page(design)


@blueprint.post("/consent")
def consent() -> ResponseReturnValue:
    design, recruiter = _terms()
    recruiter_id = _recruiter_id(design, recruiter)
    if request.form.get("agree") != "yes":
        return render_template("declined.html", design=design, recruiter=recruiter)
    visit = request.form.get("visit", "")
    try:
        run = database().write(
            enrolment.consent,
            recruiter_id,
            visit if re.fullmatch("[0-9a-f]{32}", visit) else None,
            request.form.get("design"),
        )
    except enrolment.Closed:
        return render_template("closed.html", design=design, recruiter=recruiter), 403
    except enrolment.TermsChanged:
        return _consent_page(_terms()[0], changed=True), 409
    return _onward(run, recruiter)


@blueprint.get("/health")
def health() -> ResponseReturnValue:
    with database().snapshot() as connection:
        connection.execute(select(1))
    return {"status": "ok"}


def recruiter_of(study: Row) -> Recruiter:
    return recruiter_for(Recruitment(**study.recruitment))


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
    countries = [places.countries()[code] for code in design.eligibility.countries]
    visit = secrets.token_hex(16)
    return render_template("consent.html", design=design, countries=countries, visit=visit, changed=changed)


def _onward(run: Run, recruiter: Recruiter) -> ResponseReturnValue:
    if run.row.ended_at is None:
        return redirect(url_for("run.page", token=run.token), 303)
    # Whoever guessed this ID learns nothing about the run, nor its token.
    return render_template("taken_part.html", design=run.design, recruiter=recruiter, run=run)
