"""The pages of one run, from the instructions to the debrief."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form

from webexp.decisions import erasure, withdrawal
from webexp.participation import forms, questions
from webexp.participation.participant import Run
from webexp.participation.sheet import Sheet
from webexp.participation.steps import Page, Step
from webexp.views import database, records
from webexp.views.participant.context import run_context

blueprint = Blueprint("run", __name__, url_prefix="/p/<token>")


@blueprint.get("")
def page(token: str) -> str:
    return _render(token)


@blueprint.post("/strategy")
def strategy(token: str) -> ResponseReturnValue:
    database().write(questions.record_strategy, token, request.form)
    return _onward(token)


@blueprint.post("/questions")
def own_questions(token: str) -> ResponseReturnValue:
    named = re.fullmatch(r"(before|after)-([1-9])", request.args.get("page", ""))
    which, attempt = (Page(named[1]), int(named[2])) if named else (None, None)
    database().write(questions.record_answers, token, request.form, which, attempt)
    return _onward(token)


@blueprint.post("/demographics")
def demographics(token: str) -> ResponseReturnValue:
    records().decide(erasure.finish, token, request.form)
    return _onward(token)


@blueprint.get("/stop")
def ask_to_stop(token: str) -> ResponseReturnValue:
    context = run_context(token)
    run = context["run"]
    if run.row.erased or (context["erasure_waits"] and not run.is_first_tab):
        return _onward(token)  # nothing is left to choose
    return render_template("stop.html", declined="declined" in request.args, **context)


@blueprint.post("/stop")
def stop(token: str) -> ResponseReturnValue:
    choice = request.form.get("answers")
    if choice not in ("keep", "erase"):
        return render_template("stop.html", **run_context(token)), 400
    records().decide(withdrawal.stop, token, wants_erasure=choice == "erase")
    return _onward(token)


@blueprint.get("/strategy")
@blueprint.get("/questions")
@blueprint.get("/demographics")
def reopened_form(token: str) -> ResponseReturnValue:
    """A form with an error is shown at the form's address, which people then reload."""
    return _onward(token)


@blueprint.errorhandler(questions.FormErrors)
def show_errors(problem: questions.FormErrors) -> ResponseReturnValue:
    return _render((request.view_args or {})["token"], form=problem.form), 400


@blueprint.errorhandler(questions.NotSaved)
def not_saved(_problem: questions.NotSaved) -> ResponseReturnValue:
    return redirect(url_for(".page", token=(request.view_args or {})["token"], unsaved=1), 303)


def _onward(token: str) -> ResponseReturnValue:
    return redirect(url_for(".page", token=token), 303)


def _page_for(run: Run) -> str:
    if run.row.ended_at is not None:
        return "finish.html"
    if run.questions:
        return "questions.html"
    # The instructions share the quiz's page, so that the first cue needs no page load.
    return "quiz.html" if run.step is Step.INSTRUCTIONS else f"{run.step}.html"


def _render(token: str, form: Form | Sheet | None = None) -> str:
    context = run_context(token)
    run = context["run"]
    if form is None and run.is_at(Step.STRATEGY):
        form = forms.StrategyForm()
    elif form is None and run.questions:
        form = Sheet(run.questions, run.design.say)
    return render_template(_page_for(run), form=form, unsaved="unsaved" in request.args, **context)
