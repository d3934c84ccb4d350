"""After the quiz: the strategy in the participant's words, then demographics and eligibility."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from webexp.participation.participant import change, find_run, finish
from webexp.participation.steps import Step
from webexp.study import places
from webexp.study.settings import ADULT_AGE, Eligibility

MAX_TEXT_LENGTH = 5000
# An age outside this range is taken for a typo, since an age under 18 erases the run.
AGES = range(5, 121)
GENDERS = {"female": "Female", "male": "Male", "non_binary": "Non-binary", "other": "Another gender"}
POLITICS = {
    "liberal": "Liberal",
    "moderate": "Moderate",
    "conservative": "Conservative",
    "independent": "Independent",
    "other": "Something else",
}
DECLINED = "declined"


@dataclass(frozen=True)
class Question:
    name: str
    label: str
    options: dict[str, str]
    required: bool = False


class FormErrors(Exception):
    def __init__(self, errors: dict[str, str]) -> None:
        self.errors = errors


def questions(eligibility: Eligibility) -> list[Question]:
    """Everything but age. Only a question that decides eligibility must be answered."""
    languages = {name: name for name in places.languages()}
    return [
        Question("gender", "Gender", GENDERS),
        Question("country", "Country you live in", places.countries(), bool(eligibility.countries)),
        Question("first_language", "First language", languages, bool(eligibility.first_languages)),
        Question("politics", "Political leaning", POLITICS),
    ]


def record_strategy(connection: Connection, token: str, text: str, pasted: bool) -> None:
    run = find_run(connection, token)
    if not run.is_at(Step.STRATEGY):
        return
    # Browsers send each typed line break as CRLF, and PostgreSQL cannot store NUL.
    text = text.replace("\r\n", "\n").replace("\0", "")
    if len(text) > MAX_TEXT_LENGTH:
        advice = f"Please shorten this to {MAX_TEXT_LENGTH:,} characters. It has {len(text):,}."
        raise FormErrors({"strategy_text": advice})
    change(connection, run.row.id, strategy_text=text, pasted=pasted, step=run.step.next, seen_at=time.time())


def record_demographics(connection: Connection, token: str, form: Mapping[str, str]) -> bool:
    """Finishes the run. True if the age that was given means that it must be erased."""
    run = find_run(connection, token)
    if not run.is_at(Step.DEMOGRAPHICS):
        return False
    answers = _read(form, run.design.eligibility)
    finish(connection, run, _ineligibility(answers, run.design.eligibility))
    if answers["age"] < ADULT_AGE:
        return True
    change(connection, run.row.id, **answers)
    return False


def _read(form: Mapping[str, str], eligibility: Eligibility) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    errors = {}
    age = form.get("age", "").strip()
    if age.isdecimal() and len(age) <= 3 and int(age) in AGES:
        answers["age"] = int(age)
    else:
        errors["age"] = "Enter your age in whole years, such as 34."
    for question in questions(eligibility):
        given = form.get(question.name, "").strip().casefold()
        answers[question.name] = next((key for key in question.options if key.casefold() == given), None)
        if answers[question.name] is None and (question.required or given not in ("", DECLINED)):
            errors[question.name] = "Choose one of the options."
    if errors:
        raise FormErrors(errors)
    return answers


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
