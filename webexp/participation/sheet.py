"""A page of questions as someone has filled it in, and what counts as an answer to each."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup

from webexp.participation.forms import MAX_TEXT_LENGTH, storable
from webexp.study.phrases.phrasebook import Phrasebook
from webexp.study.questions.declaration import Question, Value
from webexp.study.questions.typed import has_words, number_in

DECLINED = "declined"
MAX_SHORT_ANSWER = 200


class _Invalid(Exception):
    pass


@lru_cache(maxsize=32)
def _options(choices: tuple[tuple[str, str], ...], chosen: str | None) -> Markup:
    """Kept, since hundreds of countries take as long to draw as ten answers to store."""
    option = Markup('<option{} value="{}">{}</option>')
    return Markup().join(option.format(" selected" * (key == chosen), key, label) for key, label in choices)


class Sheet:
    """With nothing `posted`, it is blank."""

    def __init__(
        self, questions: Sequence[Question], say: Phrasebook, posted: Mapping[str, str] | None = None
    ) -> None:
        self.questions, self._say, self._posted = questions, say, posted or {}
        self.values: dict[str, Value] = {}
        self.errors: dict[str, str] = {}
        # An age that must be confirmed before it counts.
        self.doubtful_age: Value = None
        for question in questions if posted is not None else ():
            try:
                self.values[question.name] = self._read(question, storable(self._posted.get(question.name)))
            except _Invalid as error:
                self.errors[question.name] = str(error)

    def given(self, question: Question) -> str | None:
        """What its field shows when the page comes back."""
        typed = self._posted.get(question.name)
        if not (typed and question.options and question.name in self.values):
            return typed
        return str(self.values[question.name] or next(iter(self.way_out(question))))

    def options(self, question: Question) -> Markup:
        """Of a drop-down list."""
        first = {"": self._say("questions.pick")} | self.way_out(question)
        return _options(tuple((first | question.choices).items()), self.given(question))

    def way_out(self, question: Question) -> dict[str, str]:
        """The option of not answering, since a radio button cannot be unticked."""
        is_taken = DECLINED in map(str.casefold, question.choices.values())
        return {} if question.required else {"" if is_taken else DECLINED: self._say("questions.decline")}

    def advice(self, question: Question) -> str:
        if question.kind == "text" and not question.right_answers:
            return self._say("questions.no_names")
        # The limits of age only catch typos, and must not suggest that children may take part.
        if not question.limits or question.name == "age":
            return ""
        return self._say(f"questions.{'_'.join(question.limits)}", None, **question.limits)

    def _read(self, question: Question, typed: str) -> Value:
        readers = {"choice": self._option, "scale": self._point, "number": self._number, "text": self._text}
        value = readers[question.kind](question, typed.strip()) if typed.strip() else None
        if value is None and question.required:
            raise self._mistake(question)
        return value

    def _option(self, question: Question, typed: str) -> str | None:
        choices = question.choices
        if typed in choices:
            return typed
        for key, label in choices.items():
            if typed.casefold() in (key.casefold(), label.casefold()):
                return key
        if typed.casefold() == DECLINED:
            return None
        raise self._mistake(question)

    def _point(self, question: Question, typed: str) -> int | None:
        point = self._option(question, typed)
        return int(point) if point else None

    def _number(self, question: Question, typed: str) -> float:
        number = number_in(typed, self._say.decimal_sign) if len(typed) <= MAX_SHORT_ANSWER else None
        # A puzzle's answer may name its unit. Elsewhere "2 hours" or "5k" would be stored as something else.
        if number is None or (has_words(typed) and not question.right_answers) or not question.admits(number):
            raise self._mistake(question)
        return number

    def _text(self, question: Question, typed: str) -> str:
        limit = MAX_SHORT_ANSWER if question.right_answers else MAX_TEXT_LENGTH
        if len(typed) > limit:
            raise _Invalid(self._say("questions.too_long", limit=limit, length=len(typed)))
        return typed

    def _mistake(self, question: Question) -> _Invalid:
        if question.name == "age":
            key = "about_you.whole_years"
        elif question.kind == "number":
            key = f"questions.{'whole' if question.whole else 'number'}{'_in_range' * bool(question.limits)}"
        else:
            key = "questions.answer" if question.kind == "text" else "questions.choose"
        return _Invalid(self._say(key))
