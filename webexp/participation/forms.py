"""The strategy's form, and what all typed text has in common."""

from wtforms import Field, Form, HiddenField, TextAreaField
from wtforms.validators import ValidationError

MAX_TEXT_LENGTH = 5000


def storable(text: str | None) -> str:
    # Browsers send each typed line break as CRLF, and PostgreSQL cannot store NUL.
    return (text or "").replace("\r\n", "\n").replace("\0", "")


class StrategyForm(Form):
    """To be validated, it needs the study's phrasebook as `meta={"say": ...}`."""

    strategy_text = TextAreaField(filters=[storable])
    pasted = HiddenField()
    keystrokes = HiddenField()

    def validate_strategy_text(self, field: Field) -> None:
        if (length := len(field.data)) > MAX_TEXT_LENGTH:
            raise ValidationError(self.meta.say("questions.too_long", limit=MAX_TEXT_LENGTH, length=length))
