"""After the quiz: the strategy in the participant's words, then demographics and eligibility."""

import time
from typing import Any

from sqlalchemy import Connection
from werkzeug.datastructures import MultiDict
from wtforms import Form

from webexp.participation.forms import DECLINED, StrategyForm, demographics_form
from webexp.participation.participant import Run, change, find_run, finish
from webexp.participation.quality import was_typed
from webexp.participation.steps import Step
from webexp.study.settings import ADULT_AGE, Eligibility


class FormErrors(Exception):
    def __init__(self, form: Form) -> None:
        self.form = form


class NotSaved(Exception):
    """A form came after its step was over, as from a second tab."""


def record_strategy(connection: Connection, token: str, posted: MultiDict) -> None:
    run = find_run(connection, token)
    form = StrategyForm(posted)
    text, pasted = form.strategy_text.data, form.pasted.data == "1"
    if _is_due(run, Step.STRATEGY, form, {"strategy_text": text}):
        signs = {"pasted": pasted, "untyped": not pasted and not was_typed(text, form.keystrokes.data)}
        change(connection, run.row.id, strategy_text=text, step=run.step.next, seen_at=time.time(), **signs)


def record_demographics(connection: Connection, token: str, posted: MultiDict) -> bool:
    """Finishes the run. True if the age that was given means that it must be erased."""
    run = find_run(connection, token)
    form = demographics_form(run.design, posted)
    answers = {name: _stored(form[name].data) for name in run.design.demographics}
    if not _is_due(run, Step.DEMOGRAPHICS, form, answers):
        return False
    finish(connection, run, _ineligibility(answers, run.design.eligibility))
    if answers["age"] < ADULT_AGE:
        return True
    change(connection, run.row.id, **answers)
    return False


def _is_due(run: Run, step: Step, form: Form, answers: dict[str, Any]) -> bool:
    if run.is_at(step):
        if not form.validate():
            raise FormErrors(form)
        return True
    # A reopened link must not be able to try out what was stored.
    is_repeat = run.is_first_tab and all(getattr(run.row, name) == answers[name] for name in answers)
    if run.step.position >= step.position and not is_repeat and not run.row.erased:
        raise NotSaved
    return False


def _stored(answer: Any) -> Any:
    return None if answer in ("", DECLINED) else answer


def _ineligibility(answers: dict[str, Any], eligibility: Eligibility) -> str | None:
    if answers["age"] < eligibility.min_age:
        return "age"
    for name, allowed in (
        ("country", eligibility.countries),
        ("first_language", eligibility.first_languages),
    ):
        if allowed and answers[name] not in allowed:
            return name
    return None
