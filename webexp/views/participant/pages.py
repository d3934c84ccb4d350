"""The pages of one run, from the instructions to the debrief."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webexp.decisions import erasure, withdrawal
from webexp.participation import questions
from webexp.participation.participant import Run, find_run
from webexp.participation.steps import Step
from webexp.storage.designs import study_row
from webexp.views import database, records
from webexp.views.participant.entry import recruiter_of

blueprint = Blueprint("run", __name__, url_prefix="/p/<token>")


@blueprint.get("")
def page(token: str) -> str:
    return _render(token)


@blueprint.post("/strategy")
def strategy(token: str) -> ResponseReturnValue:
    text, pasted = request.form.get("strategy_text", ""), request.form.get("pasted") == "1"
    database().write(questions.record_strategy, token, text, pasted)
    return _onward(token)


@blueprint.post("/demographics")
def demographics(token: str) -> ResponseReturnValue:
    records().decide(erasure.finish, token, request.form)
    return _onward(token)


@blueprint.get("/stop")
def ask_to_stop(token: str) -> str:
    return _render(token, template="stop.html")


@blueprint.post("/stop")
def stop(token: str) -> ResponseReturnValue:
    choice = request.form.get("answers")
    if choice not in ("keep", "erase"):
        return _render(token, template="stop.html"), 400
    records().decide(withdrawal.stop, token, wants_erasure=choice == "erase")
    return _onward(token)


@blueprint.get("/strategy")
@blueprint.get("/demographics")
def reopened_form(token: str) -> ResponseReturnValue:
    """A form with an error is shown at the form's address, which people then reload."""
    return _onward(token)


@blueprint.errorhandler(questions.FormErrors)
def show_errors(problem: questions.FormErrors) -> ResponseReturnValue:
    return _render((request.view_args or {})["token"], errors=problem.errors), 400


def _onward(token: str) -> ResponseReturnValue:
    return redirect(url_for(".page", token=token), 303)


def _page_for(run: Run) -> str:
    if run.row.ended_at is not None:
        return "finish.html"
    # The instructions share the quiz's page, so that the first cue needs no page load.
    return "quiz.html" if run.step is Step.INSTRUCTIONS else f"{run.step}.html"


def _render(token: str, template: str | None = None, errors: dict[str, str] | None = None) -> str:
    with database().snapshot() as connection:
        run = find_run(connection, token, lock=False)
        recruiter = recruiter_of(study_row(connection))
    return render_template(
        template or _page_for(run),
        run=run,
        token=token,
        design=run.design,
        recruiter=recruiter,
        questionnaire=questions,
        errors=errors or {},
    )
