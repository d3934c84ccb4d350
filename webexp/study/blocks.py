"""A block is a stretch of trials under one set of rules."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, field_validator, model_validator

from stimuli.support.toml import Location
from webexp.study.section import Count, Name, Section, Text, added_later, in_any_case

MAX_TRIALS = 1000
MAX_BLOCKS = 20
# The name of the one block of a study that lists none.
ONLY_BLOCK = "quiz"


def _in_whole_ms(seconds: float) -> float:
    # 30 and 30.0 are the same design, and read as "30".
    return int(seconds) if seconds == int(seconds) else round(seconds, 3)


def _is_a_chance(chance: float) -> float:
    if not 0 <= chance <= 1:
        raise ValueError("write a chance from 0 to 1, such as 0.15 for 15%")
    return chance


Trials = Annotated[Count, Field(le=MAX_TRIALS)]
Chance = Annotated[float, Field(strict=True), AfterValidator(_is_a_chance)]
Seconds = Annotated[
    float,
    Field(strict=True, ge=0.1, le=3600, allow_inf_nan=False),
    AfterValidator(_in_whole_ms),
    PlainSerializer(_in_whole_ms, int | float),
]
Deadline = Annotated[Literal["soft", "hard"], BeforeValidator(in_any_case)]


class Reward(Section):
    """The chances of a reward: by the word, or by whether it is the one that the person marked."""

    strong: Chance | None = added_later(None)
    weak: Chance | None = added_later(None)
    intent: Chance | None = added_later(None)
    other: Chance | None = added_later(None)

    @model_validator(mode="after")
    def has_a_better_choice(self) -> Self:
        if [name for name, chance in self if chance is not None] not in (
            ["strong", "weak"],
            ["intent", "other"],
        ):
            raise ValueError(
                "give one pair of chances: { strong = 0, weak = 1 } by the word, "
                "or { intent = 0.15, other = 0.45 } by the person's own mark"
            )
        if len(set(self.chances)) == 1:
            raise ValueError("the two chances are equal, so neither choice is better. Make them differ")
        return self

    @property
    def by_mark(self) -> bool:
        return self.intent is not None

    @property
    def chances(self) -> tuple[float, float]:
        """Of the strong and the weak word, or of the marked and the other one."""
        first, second = (self.intent, self.other) if self.by_mark else (self.strong, self.weak)
        return first or 0.0, second or 0.0

    @property
    def is_certain(self) -> bool:
        """Whether the better choice is always rewarded, and the other never."""
        return set(self.chances) == {0, 1}


PUBLISHED_REWARD = Reward(strong=0, weak=1)


class Rules(Section):
    """What the quiz, a block, a condition and a condition's block may each set. None is not written."""

    word_list: Text | None = None
    time_limit_s: Seconds | None = None
    deadline: Deadline | None = None
    reward: Reward | None = None
    feedback: bool | None = None
    measure_intent: bool | None = None
    hint: str | None = None
    text: str | None = None

    def written_at(self, *place: str | int) -> dict[Location, object]:
        values = {(*place, name): getattr(self, name) for name in Rules.model_fields}
        return {at: value for at, value in values.items() if value is not None}


class Override(Rules):
    """Rules for one condition."""

    trials: None = Field(None, exclude=True)

    @field_validator("trials", mode="before")
    @classmethod
    def is_not_its_own(cls, _trials: object) -> None:
        raise ValueError("the number of trials is the same in every condition; set it in [quiz] or the block")


class BlockSettings(Rules):
    name: Name
    trials: Trials


class Block(Section):
    """As one condition gets it."""

    name: str
    trials: int
    # In a design, this is empty if there is only one.
    word_list: str = ""
    time_limit_s: Seconds
    deadline: Deadline = "soft"
    reward: Reward = PUBLISHED_REWARD
    feedback: bool = True
    measure_intent: bool = False
    hint: str = ""
    text: str = ""

    @property
    def is_hard(self) -> bool:
        return self.deadline == "hard"
