"""The pages of one run, from the instructions to the debrief."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webexp import erasure, questionnaire
from webexp.runs import find_run
from webexp.storage.designs import study_row
from webexp.views import database, finish_erasure
from webexp.views.entry import recruiter_of

blueprint = Blueprint("run", __name__, url_prefix="/p/<token>")

PAGES = {
    "instructions": "quiz.html",
    "quiz": "quiz.html",
    "strategy": "strategy.html",
    "demographics": "demographics.html",
}


@blueprint.get("")
def page(token: str) -> str:
    return _render(token)


@blueprint.post("/strategy")
def strategy(token: str) -> ResponseReturnValue:
    text, pasted = request.form.get("strategy_text", ""), request.form.get("pasted") == "1"
    database().write(questionnaire.record_strategy, token, text, pasted)
    return _onward(token, erased=False)


@blueprint.post("/demographics")
def demographics(token: str) -> ResponseReturnValue:
    return _onward(token, erased=database().write(questionnaire.record_demographics, token, request.form))


@blueprint.get("/stop")
def ask_to_stop(token: str) -> str:
    return _render(token, template="stop.html")


@blueprint.post("/stop")
def stop(token: str) -> ResponseReturnValue:
    choice = request.form.get("answers")
    if choice not in ("keep", "erase"):
        return _render(token, template="stop.html"), 400
    return _onward(token, erased=database().write(erasure.stop, token, wants_erasure=choice == "erase"))


@blueprint.get("/strategy")
@blueprint.get("/demographics")
def reopened_form(token: str) -> ResponseReturnValue:
    """A form with an error is shown at the form's address, which people then reload."""
    return _onward(token, erased=False)


@blueprint.errorhandler(questionnaire.FormErrors)
def show_errors(problem: questionnaire.FormErrors) -> ResponseReturnValue:
    return _render((request.view_args or {})["token"], errors=problem.errors), 400


def _onward(token: str, *, erased: bool) -> ResponseReturnValue:
    if erased:
        finish_erasure()
    return redirect(url_for(".page", token=token), 303)


def _render(token: str, template: str | None = None, errors: dict[str, str] | None = None) -> str:
    with database().snapshot() as connection:
        run = find_run(connection, token, lock=False)
        recruiter = recruiter_of(study_row(connection))
    return render_template(
        template or (PAGES[run.row.step] if run.row.ended_at is None else "finish.html"),
        run=run,
        token=token,
        design=run.design,
        recruiter=recruiter,
        questionnaire=questionnaire,
        errors=errors or {},
    )
