"""The decisions about a person, as forms."""

from flask import g
from flask_wtf import FlaskForm
from wtforms import BooleanField, IntegerField, StringField
from wtforms.validators import DataRequired, Length, NumberRange
from wtforms.widgets import HiddenInput

from webexp.decisions.exclusions import MAX_LABEL_LENGTH
from webexp.decisions.notes import MAX_LENGTH


class DecisionForm(FlaskForm):
    # The last decision that the page knew of.
    seen = IntegerField(validators=[NumberRange(0, 2**31 - 1)], widget=HiddenInput())

    def catch_up(self) -> None:
        """For a page that is about to be shown, and so knows of every decision."""
        self.seen.raw_data, self.seen.data = None, g.situation.position


class ExclusionForm(DecisionForm):
    reason = StringField(
        "Reason",
        [DataRequired(), Length(max=MAX_LABEL_LENGTH)],
        description="Short and public, such as “failed check”.",
    )
    note = StringField(
        "Note",
        [Length(max=MAX_LENGTH)],
        [lambda text: text or ""],
        "Optional. Private, and erased with the person.",
    )


class CorrectionForm(DecisionForm):
    amount = StringField("Amount", [DataRequired()], description="Such as 0.25, or -0.25 to take away.")
    why = StringField("Why", [DataRequired(), Length(max=MAX_LENGTH)], description="It stands in no export.")
    confirmed = BooleanField("I mean this amount")
