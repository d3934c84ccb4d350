"""The questions that follow the quiz, and what counts as an answer to each."""

from functools import cache
from typing import Any

from markupsafe import Markup
from werkzeug.datastructures import MultiDict
from wtforms import (
    Field,
    Form,
    HiddenField,
    IntegerField,
    RadioField,
    SelectChoice,
    SelectField,
    TextAreaField,
)
from wtforms.validators import ValidationError
from wtforms.widgets import Select, TextInput

from webexp.study import places
from webexp.study.design import Design
from webexp.study.settings import ADULT_AGE

MAX_TEXT_LENGTH = 5000
# An age outside this range is taken for a typo.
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


def _storable(text: str | None) -> str:
    # Browsers send each typed line break as CRLF, and PostgreSQL cannot store NUL.
    return (text or "").replace("\r\n", "\n").replace("\0", "")


class StrategyForm(Form):
    strategy_text = TextAreaField("How did you decide which word to choose?", filters=[_storable])
    pasted = HiddenField()
    keystrokes = HiddenField()

    def validate_strategy_text(self, field: Field) -> None:
        if (length := len(field.data)) > MAX_TEXT_LENGTH:
            raise ValidationError(
                f"Please shorten this to {MAX_TEXT_LENGTH:,} characters. It has {length:,}."
            )


class AgeForm(Form):
    age = IntegerField("Age in years", widget=TextInput(), render_kw={"required": True})
    confirmed_age = HiddenField()

    def validate_age(self, field: Field) -> None:
        if field.data not in AGES:
            field.errors.clear()
            raise ValidationError("Enter your age in whole years, such as 34.")

    def validate_confirmed_age(self, field: Field) -> None:
        """A minor's answers are erased, so one missed key must not be enough."""
        age = self.age.data
        if age in AGES and age < ADULT_AGE and field.data != str(age):
            raise ValidationError(
                f"You entered {age}. If that is a slip, please correct it. This study is for adults only, "
                f"so if you are {age}, your answers will be erased."
            )


def demographics_form(design: Design, posted: MultiDict | None = None) -> Form:
    """What this design asks. Only a question that decides eligibility must be answered."""
    limits = bool(design.eligibility.countries), bool(design.eligibility.first_languages)
    return _form_class(design.demographics, *limits)(posted)


@cache
def _form_class(names: tuple[str, ...], needs_country: bool, needs_language: bool) -> type[Form]:
    languages = {name: name for name in places.languages()}
    fields = {
        "gender": _choice("Gender", GENDERS),
        "country": _choice("Country you live in", places.countries(), needs_country),
        "first_language": _choice("First language", languages, needs_language),
        "politics": _choice("Political leaning", POLITICS),
    }
    asked = {name: field for name, field in fields.items() if name in names}
    return type("DemographicsForm", (AgeForm,), asked)


class _LongList(Select):
    """Drawn once while it is untouched: hundreds of options take as long as ten answers."""

    untouched: Markup | None = None

    def __call__(self, field: Field, **attributes: Any) -> Markup:
        if field.data or field.errors:
            return super().__call__(field, **attributes)
        self.untouched = self.untouched or super().__call__(field, **attributes)
        return self.untouched


def _choice(label: str, options: dict[str, str], required: bool = False) -> Any:
    way_out = {} if required else {DECLINED: "Prefer not to say"}
    is_short = len(options) <= 10
    shown = options | way_out if is_short else {"": "Choose…"} | way_out | options
    keys = {key.casefold(): key for key in shown}

    def is_offered(_form: Form, field: Field) -> None:
        if field.data not in (options if required else {"", *shown}):
            raise ValidationError("Choose one of the options.")

    return (RadioField if is_short else SelectField)(
        label,
        [is_offered],
        choices=[SelectChoice(*option) for option in shown.items()],
        default="",
        coerce=lambda given: keys.get(given.strip().casefold(), given.strip()),
        validate_choice=False,
        widget=None if is_short else _LongList(),
        render_kw={"required": required},
    )
