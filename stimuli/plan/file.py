"""plan.toml: its settings, and the checks that need no data."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    StringConstraints,
    field_validator,
)

from stimuli.errors import InputError
from stimuli.plan.choices import FAMILIES
from stimuli.support.consent import is_about_consent
from stimuli.support.text import read_text
from stimuli.support.toml import Location, TomlError, parse_toml, problem_at

MAX_HYPOTHESES = 100
MAX_D = 5

Direction = Literal["positive", "negative", "either"]
Text = Annotated[str, StringConstraints(strip_whitespace=True)]
Answer = str | float


def _listed(given: object) -> list[object]:
    answers = given if isinstance(given, list) else [given]
    if not all(isinstance(each, str | int | float) and not isinstance(each, bool) for each in answers):
        raise ValueError('write the answers as in ["yes", "not sure"] or [1, 2]')
    return answers


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Exclude(_Table):
    flags: list[Text] = []
    max_late_trials: int | None = Field(default=None, ge=0)
    failed: list[Text] = []
    answers: dict[str, Annotated[list[Answer], BeforeValidator(_listed), Field(min_length=1)]] = {}
    below: dict[str, float] = {}
    above: dict[str, float] = {}

    @field_validator("answers", mode="before")
    @classmethod
    def without_lifted(cls, answers: object) -> object:
        """The export upholds an earlier plan's rule on consent, until an empty list lifts it."""
        if not isinstance(answers, dict):
            return answers
        return {name: given for name, given in answers.items() if given != [] or not is_about_consent(name)}


class Hypothesis(_Table):
    name: Text = Field(min_length=1)
    claim: Text = ""
    test: Text
    direction: Direction
    smallest_d: float = Field(gt=0, le=MAX_D)

    @property
    def sides(self) -> int:
        return 2 if self.direction == "either" else 1

    @property
    def groups(self) -> int:
        """Of participants, in its t test."""
        return max(FAMILIES[self.test.partition(":")[0]], 1)

    def turned_into(self, test: str) -> Self:
        """The same claim, for the `test` that takes its conditions in the other order."""
        direction = {"positive": "negative", "negative": "positive"}.get(self.direction, self.direction)
        return self.model_copy(update={"test": str(test), "direction": direction})


class Plan(_Table):
    registration: Text = ""
    alpha: float = Field(default=0.05, ge=0.0001, lt=0.5)
    per_group: int | None = Field(default=None, ge=2, le=1_000_000)
    moderators: list[Text] = Field(default=[], max_length=MAX_HYPOTHESES)
    exclude: Exclude = Exclude()
    hypotheses: list[Hypothesis] = Field(default=[], max_length=MAX_HYPOTHESES)

    _text: str = PrivateAttr("")
    _source: str = PrivateAttr("plan.toml")

    @field_validator("registration")
    @classmethod
    def _is_address(cls, text: str) -> str:
        # "none" or "to come" would have the report call the study preregistered.
        if text and not re.fullmatch(r"(https?://|doi:)?[\w-]+(\.[\w-]+)+/\S+", text, re.IGNORECASE):
            raise ValueError('this is no web address or DOI; write one such as "https://osf.io/abcde", or ""')
        return text

    @field_validator("moderators")
    @classmethod
    def _once_each(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(names))

    @property
    def text(self) -> str:
        return self._text

    @property
    def source(self) -> str:
        return self._source

    @property
    def is_empty(self) -> bool:
        return not self.model_fields_set

    def at_tests(self, causes: dict[str, str]) -> dict[Location, str]:
        """Places what is wrong with each test at the hypotheses that name it."""
        return {
            ("hypotheses", index, "test"): cause
            for index, each in enumerate(self.hypotheses)
            if (cause := causes.get(each.test))
        }

    def refuse(self, problems: dict[Location, str]) -> None:
        if problems:
            raise TomlError(self.source, [problem_at(self.text, *problem) for problem in problems.items()])


def read_plan(path: Path | str) -> Plan:
    plan = parse_plan(read_text(Path(path)), str(path))
    if plan.is_empty:
        raise InputError(f"{path} holds no setting. Check that it is the right file, and that it was saved.")
    return plan


def parse_plan(text: str, source: str) -> Plan:
    """Whether its tests and flags exist takes a study to tell."""
    plan = parse_toml(Plan, text, source)
    plan._text, plan._source = text, source
    names = [hypothesis.name for hypothesis in plan.hypotheses]
    plan.refuse(
        {
            ("hypotheses", index, "name"): f"an earlier hypothesis is also called {name!r}; rename one"
            for index, name in enumerate(names)
            if name in names[:index]
        }
    )
    return plan
