"""What a [[questions]] table may say. Whether its keys fit together is for `preflight` to say."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from stimuli.support.consent import folded, is_about_consent
from webexp.study.questions.typed import MAX_DIGITS, as_typed, matches, number_in
from webexp.study.section import Count, Section, in_any_case

# An option's text, a scale's point from 1, a number or a text. None if the question was skipped.
Value = str | int | float | None
# For each question that a person has reached, the value of each attempt.
Answers = Mapping[str, list[Value]]


def _is_a_number(value: object) -> bool:
    """One that a participant could type."""
    return (
        isinstance(value, int | float) and not isinstance(value, bool) and number_in(as_typed(value)) == value
    )


def _a_limit(limit: object) -> object:
    if limit is not None and not _is_a_number(limit):
        raise ValueError(
            f"write a number of up to {MAX_DIGITS} digits, such as 0.5, without quotes or a unit"
        )
    return limit


def _an_answer(answer: object) -> object:
    keys = answer if isinstance(answer, list | tuple) else [answer]
    is_given = keys and all(_is_a_number(key) or (isinstance(key, str) and key.strip()) for key in keys)
    if answer is not None and not is_given:
        raise ValueError('write a number, a text in quotes, or a list of them such as [5, "five"]')
    return answer


Limit = Annotated[int | float | None, BeforeValidator(_a_limit)]
Key = int | float | str


class Question(Section):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    when: Annotated[Literal["before", "after"], BeforeValidator(in_any_case)] = "after"
    kind: Annotated[Literal["choice", "scale", "number", "text"], BeforeValidator(in_any_case)]
    text: Annotated[str, Field(min_length=1, max_length=2000)]
    topic: Annotated[str, Field(max_length=300)] = ""
    options: tuple[Annotated[str, Field(max_length=300)], ...] = ()
    reversed: bool = False
    min: Limit = None
    max: Limit = None
    whole: bool = False
    answer: Annotated[Key | tuple[Key, ...] | None, BeforeValidator(_an_answer)] = None
    attempts: Count = 1
    score: str | None = None
    required: bool = False
    private: bool = False

    @model_validator(mode="before")
    @classmethod
    def with_its_kinds_defaults(cls, keys: Any) -> Any:
        if not isinstance(keys, dict):
            return keys
        is_text, is_check = in_any_case(keys.get("kind")) == "text", keys.get("attempts", 1) != 1
        # A skip must not pass for consent.
        return {"private": is_text, "required": is_check or is_about_consent(str(keys.get("name")))} | keys

    @property
    def right_answers(self) -> tuple[Key, ...]:
        if self.answer is None:
            return ()
        return self.answer if isinstance(self.answer, tuple) else (self.answer,)

    @property
    def quoted(self) -> str:
        return f"“{' '.join(self.text.split())}”"

    @property
    def limits(self) -> dict[str, float]:
        """Whichever of `min` and `max` it has."""
        return {name: limit for name, limit in (("min", self.min), ("max", self.max)) if limit is not None}

    @property
    def choices(self) -> dict[str, str]:
        """What a form sends for each option, and its label."""
        if self.kind == "scale":
            return {str(point): label or str(point) for point, label in enumerate(self.options, 1)}
        return {option: option for option in self.options}

    def admits(self, number: float) -> bool:
        is_in_range = self.limits.get("min", -inf) <= number <= self.limits.get("max", inf)
        return is_in_range and not (self.whole and number % 1)

    def could_give(self, answer: object) -> bool:
        """Whether a plan's rule on this answer could catch anyone."""
        if self.kind == "choice":
            return folded(answer) in map(folded, self.options)
        if self.kind == "scale":
            return answer in range(1, len(self.options) + 1)
        return self.kind == "text" or isinstance(answer, int | float)

    def is_right(self, value: Value) -> bool:
        if self.kind == "text":
            return value is not None and any(matches(str(value), key) for key in self.right_answers)
        return value in (map(str, self.right_answers) if self.kind == "choice" else self.right_answers)

    def is_due(self, answers: Answers) -> bool:
        """A comprehension check is asked again until it is passed, or its attempts are used."""
        tried = answers.get(self.name)
        return not tried or (len(tried) < self.attempts and not self.is_right(tried[-1]))

    def points(self, value: Value) -> int | None:
        """What it adds to its score. A skipped question is wrong, but a skipped scale has no value."""
        if self.kind != "scale":
            return int(self.is_right(value))
        if value is None:
            return None
        return len(self.options) + 1 - int(value) if self.reversed else int(value)


def scores(questions: Iterable[Question]) -> dict[str, list[Question]]:
    """The items of each."""
    items: dict[str, list[Question]] = {}
    for question in questions:
        if question.score is not None:
            items.setdefault(question.score, []).append(question)
    return items


def topics(questions: Iterable[Question]) -> list[str]:
    """As the consent text lists them."""
    return list(dict.fromkeys(one.topic or one.quoted for one in questions))
