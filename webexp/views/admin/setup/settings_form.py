"""A field for each setting, named by its place in `study.toml`. `readiness` judges the values."""

import re
from typing import Any

from flask_wtf import FlaskForm
from wtforms import (
    BooleanField,
    DecimalField,
    FieldList,
    Form,
    FormField,
    HiddenField,
    IntegerField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    TextAreaField,
)
from wtforms.fields.core import UnboundField
from wtforms.validators import InputRequired, Length, NumberRange, Optional

from webexp.study.settings import DEMOGRAPHICS
from webexp.views.admin.replies import trimmed

MAX_CONDITIONS = 30


class ListField(StringField):
    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = [word.strip() for word in ",".join(valuelist).split(",") if word.strip()]

    def _value(self) -> str:
        return ", ".join(self.data or [])


class AmountField(DecimalField):
    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist and not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{0,6})?|\.[0-9]{1,6}", valuelist[0].strip()):
            raise ValueError("Write an amount like 1.20.")
        super().process_formdata(valuelist)


def _text(label: str, description: str = "") -> UnboundField:
    return StringField(label, [Length(max=1000)], [trimmed], description)


def _count(label: str, description: str = "", *, needed: bool = True) -> UnboundField:
    checks = [InputRequired() if needed else Optional(), NumberRange(0, 1_000_000)]
    return IntegerField(label, checks, description=description)


def _amount(label: str, description: str) -> UnboundField:
    return AmountField(label, [InputRequired()], places=None, description=description)


def _list(label: str, description: str) -> UnboundField:
    return ListField(label, [Length(max=300)], description=description)


SECTIONS: dict[str, dict[str, UnboundField]] = {
    "The study": {
        "title": _text("Title", "Participants see it on every page."),
        "researcher-name": _text("Researcher"),
        "researcher-email": _text("Email address", "Where participants can write."),
        "researcher-institution": _text("Institution"),
    },
    "Ethics": {
        "ethics-board": _text(
            "Ethics board", "Whatever you fill in under Ethics appears in the consent text."
        ),
        "ethics-protocol": _text("Protocol number"),
        "ethics-contact": _text("Contact for complaints"),
        "ethics-retention": _text("How long the data are kept", "Such as: for ten years."),
        "ethics-legal_basis": _text("Legal basis", "Why you may hold the data. Prolific asks for this."),
    },
    "Recruiting": {
        "recruitment-recruiter": SelectField(
            "Recruiter",
            choices=[
                SelectChoice("prolific", "Prolific"),
                SelectChoice("link", "Another panel, SONA or a class"),
            ],
            filters=[lambda name: trimmed(name).lower()],
        ),
        "recruitment-completion_code": _text(
            "Completion code", "Shown to people who finish. Prolific needs one."
        ),
        "recruitment-declined_code": _text("Code for declining", "Optional: for people who do not consent."),
        "recruitment-id_parameter": _text(
            "ID parameter", "The part of the link that carries each ID. If empty, anyone may take part."
        ),
        "recruitment-exit_url": _text(
            "Exit address", "Optional: where people go when they finish. {id} stands for their ID."
        ),
        "recruitment-target": _count("Target sample", "Reaching it does not close the study."),
        "recruitment-cap": _count(
            "Cap", "Turns newcomers away after this many. Leave it empty on Prolific.", needed=False
        ),
        "recruitment-refill": BooleanField(
            "Refill slots",
            description="Gives away the slots of people who are ineligible, stopped or silent. That evens "
            "out the groups, but ties assignment to attrition.",
        ),
    },
    "Pay": {
        "pay-currency": _text("Currency", "Such as USD, GBP or EUR."),
        "pay-base": _amount(
            "Base pay", "For answering every question. With 0 and 0, no page mentions money."
        ),
        "pay-bonus": _amount("Bonus", "For each correct answer in time."),
        "pay-minutes": _count("Minutes", "How long people are told the study takes."),
    },
    "The quiz": {
        "quiz-trials": _count("Trials", "With fewer trials than words, each person gets a random selection."),
        "quiz-time_limit_s": _count("Seconds for each trial"),
        "quiz-measure_intent": BooleanField(
            "Measure intent", description="People mark the word they feel like choosing before they choose."
        ),
        "quiz-example-cue": _text("Example cue", "For the instructions. It must not be in the word list."),
        "quiz-example-choices": _list("Example choices", "Two words, with a comma between them."),
    },
    "Who may take part": {
        "eligibility-min_age": _count(
            "Minimum age", "Whoever turns out ineligible is paid, but not analysed."
        ),
        "eligibility-countries": _list("Countries", "Codes such as US, GB. If empty, any country."),
        "eligibility-first_languages": _list("First languages", "Such as English, Spanish. If empty, any."),
        "demographics": SelectMultipleField(
            "Questions after the quiz",
            choices=[SelectChoice(name, words.capitalize()) for name, words in DEMOGRAPHICS.items()],
            description="The consent text names those that you tick. Age is always needed.",
            filters=[lambda names: [name.lower() for name in names or []]],
        ),
    },
}
FIELDS = {name: field for fields in SECTIONS.values() for name, field in fields.items()}


def _yes_or_no(value: object) -> bool | None:
    return {"True": True, "False": False}.get(str(value))


class ConditionForm(Form):
    # `name` itself is taken, by the field that holds this form.
    called = StringField("Name", [Length(max=300)], [trimmed], "Lower-case letters, digits and _.")
    hint = TextAreaField(
        "Hint", [Length(max=5000)], [trimmed], "Optional. Stars make **bold** and *italic* text."
    )
    measure_intent = SelectField(
        "Measure intent",
        description="In this condition alone.",
        choices=[
            SelectChoice("", "As the quiz does"),
            SelectChoice("True", "Yes"),
            SelectChoice("False", "No"),
        ],
        coerce=_yes_or_no,
    )
    remove = BooleanField("Remove this condition")


class _Rest(FlaskForm):
    conditions = FieldList(FormField(ConditionForm), max_entries=MAX_CONDITIONS + 1)
    # The values that the form opened with, so that only what was changed in it is written.
    opened_with = HiddenField()


SettingsForm: Any = type("SettingsForm", (_Rest,), FIELDS)
