"""Records the strategy and each page of questions, once, however often and from wherever they are sent."""

import time
from collections.abc import Mapping

from sqlalchemy import Connection
from werkzeug.datastructures import MultiDict
from wtforms import Form

from webexp.participation.forms import StrategyForm
from webexp.participation.participant import Run, change, find_run, finish
from webexp.participation.quality import was_typed
from webexp.participation.sheet import Sheet
from webexp.participation.steps import Page, Step
from webexp.study.questions.declaration import Value
from webexp.study.settings import ADULT_AGE, Eligibility


class FormErrors(Exception):
    def __init__(self, form: Form | Sheet) -> None:
        self.form = form


class NotSaved(Exception):
    """A form came after its step was over, as from a second tab."""


def record_strategy(connection: Connection, token: str, posted: MultiDict) -> None:
    run = find_run(connection, token)
    form = StrategyForm(posted, meta={"say": run.design.say})
    text, pasted = form.strategy_text.data, form.pasted.data == "1"
    if not run.is_at(Step.STRATEGY):
        _turn_away(run, Step.STRATEGY, is_stored=text == run.row.strategy_text)
        return
    if not form.validate():
        raise FormErrors(form)
    signs = {"pasted": pasted, "untyped": not pasted and not was_typed(text, form.keystrokes.data)}
    step = Step.QUESTIONS if run.design.questions_on(Page.AFTER) else Step.DEMOGRAPHICS
    change(connection, run.row.id, strategy_text=text, step=step, seen_at=time.time(), **signs)


def record_answers(
    connection: Connection,
    token: str,
    posted: Mapping[str, str],
    page: Page | None = None,
    attempt: int | None = None,
) -> bool:
    """The demographics finish the run. True if the age that was given means that it must be erased.

    Our own forms say which `page` and `attempt` they are. Without those, the fields have to tell.
    """
    run = find_run(connection, token)
    page = page or _page_of(run, posted)
    is_stored = _is_stored(run, page, posted)
    if run.page != page or (is_stored if attempt is None else attempt != run.attempt):
        _turn_away(run, page.step, is_stored=is_stored)
        return False
    sheet = Sheet(run.questions, run.design.say, posted)
    is_minor = float(sheet.values.get("age") or ADULT_AGE) < ADULT_AGE
    if is_minor and posted.get("confirmed_age") != str(sheet.values["age"]):
        # A minor's answers are erased, so one missed key must not be enough.
        sheet.doubtful_age = sheet.values["age"]
    if sheet.errors or sheet.doubtful_age:
        raise FormErrors(sheet)
    if not is_minor:
        earlier = run.row.answers
        answers = earlier | {name: [*earlier.get(name, ()), value] for name, value in sheet.values.items()}
        step = Step.DEMOGRAPHICS if page == Page.AFTER else run.step
        change(connection, run.row.id, answers=answers, step=step, seen_at=time.time())
    if page == Page.DEMOGRAPHICS:
        finish(connection, run, _ineligibility(sheet.values, run.design.eligibility))
    return is_minor


def _page_of(run: Run, posted: Mapping[str, str]) -> Page:
    nearer_first = (Page.AFTER, Page.BEFORE) if run.did_every_trial else (Page.BEFORE, Page.AFTER)
    named = {one.when for one in run.design.questions if one.name in posted}
    return next((page for page in nearer_first if page in named), nearer_first[0])


def _is_stored(run: Run, page: Page, posted: Mapping[str, str]) -> bool:
    """Whether this is the page's latest attempt over again."""
    answers, made = run.row.answers, run.attempts_at(page)
    asked = [one for one in run.design.questions_on(page) if len(answers.get(one.name, ())) == made]
    return bool(made) and Sheet(asked, run.design.say, posted).values == {
        one.name: answers[one.name][-1] for one in asked
    }


def _turn_away(run: Run, step: Step, *, is_stored: bool) -> None:
    # A reopened link must not be able to try out what was stored.
    is_repeat = is_stored and run.is_first_tab
    if run.step.position >= step.position and not is_repeat and not run.row.erased:
        raise NotSaved


def _ineligibility(answers: Mapping[str, Value], eligibility: Eligibility) -> str | None:
    if float(answers["age"] or 0) < eligibility.min_age:
        return "age"
    lists = {"country": eligibility.countries, "first_language": eligibility.first_languages}
    return next((name for name, allowed in lists.items() if allowed and answers[name] not in allowed), None)
