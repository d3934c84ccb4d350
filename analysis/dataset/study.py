"""study.json: what the export says about how the study was run. Every key may be absent."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from stimuli.errors import InputError
from stimuli.support.text import read_text

# The checked file, as plain dicts and lists.
Study = dict[str, Any]
Design = dict[str, Any]
Event = dict[str, Any]

FORMAT = 2  # in format 1, every trial has a choice and the weak word is the correct one
REWARDED = ({"strong", "weak"}, {"intent", "other"})


class _Part(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)


class _Pay(_Part):
    currency: str = ""
    base: float | None = None
    bonus: float | None = None
    minutes: float | None = None


class _Eligibility(_Part):
    min_age: int | None = None
    countries: list[str] = []
    first_languages: list[str] = []


class _Block(_Part):
    model_config = ConfigDict(extra="ignore")

    name: str = Field(min_length=1)
    trials: int = Field(ge=1)
    reward: dict[str, Annotated[float, Field(ge=0, le=1)]] | None = None
    feedback: bool = True
    deadline: Literal["soft", "hard"] = "soft"
    time_limit_s: float | None = None
    hint: str | None = None
    measure_intent: bool | None = None
    text: str | None = None
    word_list: str | None = None

    @model_validator(mode="after")
    def _has_a_better_choice(self) -> Self:
        chances = self.reward
        if chances is not None and not (set(chances) in REWARDED and len(set(chances.values())) == 2):
            raise ValueError("a reward needs two different chances: strong and weak, or intent and other")
        return self


class _Condition(_Part):
    name: str
    hint: str | None = None
    measure_intent: bool | None = None
    blocks: list[_Block] = []


class _Triplet(_Part):
    cue: str
    strong: str
    weak: str


class _Question(_Part):
    name: str
    kind: Literal["choice", "scale", "number", "text"]
    text: str = ""
    options: list[str] = []
    attempts: int = 1
    min: float | None = None
    max: float | None = None
    whole: bool = False
    reversed: bool = False
    score: str | None = None
    private: bool | None = None


class _Design(_Part):
    id: str
    trials: int | None = None
    time_limit_s: float | None = None
    pay: _Pay | None = None
    eligibility: _Eligibility | None = None
    ethics: dict[str, str | None] = {}
    conditions: list[_Condition] = []
    triplets: list[_Triplet] = []
    word_lists: dict[str, list[int]] = {}  # the positions of each list's triplets
    texts: dict[str, str] = {}
    language: str | None = None
    questions: list[_Question] = []

    @model_validator(mode="after")
    def _blocks_fit(self) -> Self:
        for condition in self.conditions:
            names, total = [each.name for each in condition.blocks], sum(b.trials for b in condition.blocks)
            if len(set(names)) < len(names):
                raise ValueError(f"two blocks of {condition.name} have the same name")
            if names and self.trials not in (None, total):
                raise ValueError(f"the blocks of {condition.name} have {total} trials, not {self.trials}")
        return self


class _Event(_Part):
    kind: str  # export, report, close, open, plan, privacy, exclusion or preview
    at: str | None = None
    consented: int | None = None  # people, by then
    participant: str | None = None
    label: str | None = None
    undone: bool = False
    text: str | None = None  # of a plan


class _Study(_Part):
    format: int = 1
    title: str | None = None
    simulated: bool = False
    conditions: list[str] = []
    designs: list[_Design] = []
    arrivals: list[tuple[str, int]] = []  # a design, and how many in a row
    untaken: Literal["design", "task"] | None = None  # if newcomers would get one that nobody has had
    history: list[_Event] | None = None
    digests: dict[str, str] = {}  # of the files, as they were exported


def language(design: Design) -> str:
    """Its code, without region or script: pt for pt-BR."""
    return re.split("[-_]", design.get("language", "en"))[0].lower()


def require_known_consent(study: Study | None) -> None:
    """The export says so if the study's plan cannot tell who refused."""
    if problem := (study or {}).get("consent_problem"):
        raise InputError(str(problem))


def read_study(path: Path) -> Study:
    try:
        study = _Study.model_validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f", {part}" for part in first["loc"])
        problem = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{path}{place}: {problem}. Export the study again.") from None
    if study.format > FORMAT:
        raise InputError(f"{path} has format {study.format}, from a newer version. Upgrade intent-study.")
    return study.model_dump(exclude_unset=True, exclude_none=True)
