"""What `study.toml` may say.

Stored designs are read with these sections too, so they must never get stricter: new rules go in `preflight`.
"""

from collections import Counter
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from babel.numbers import is_currency
from pydantic import BaseModel, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from stimuli.support.toml import Location
from webexp.study import places
from webexp.study.blocks import MAX_BLOCKS, ONLY_BLOCK, Block, BlockSettings, Override, Rules, Seconds, Trials
from webexp.study.file_names import WORDS_FILE
from webexp.study.questions.declaration import Question
from webexp.study.section import Count, Name, Section, Text, added_later, in_any_case

ADULT_AGE = 18
# What can be asked after the quiz, as the consent text names it.
DEMOGRAPHICS = {
    "age": "age",
    "gender": "gender",
    "country": "country of residence",
    "first_language": "first language",
    "politics": "political leaning",
}

Amount = Annotated[Decimal, Field(ge=0, le=10_000, decimal_places=2)]


class Researcher(Section):
    name: Text
    email: Text
    institution: Text

    @field_validator("email")
    @classmethod
    def is_an_address(cls, email: str) -> str:
        name, _, host = email.partition("@")
        if not name or "." not in host or " " in email:
            raise ValueError(f"{email!r} is not an email address")
        return email


class Ethics(Section):
    board: str = ""
    protocol: str = ""
    contact: str = ""
    retention: str = added_later("")
    legal_basis: str = added_later("")


class Recruitment(Section):
    recruiter: Annotated[Literal["link", "prolific"], BeforeValidator(in_any_case)] = "link"
    completion_code: str = ""
    declined_code: str = ""
    id_parameter: str = "participant"
    exit_url: str = ""
    target: Count = 165
    cap: Count | None = None
    refill: bool = False

    @field_validator("exit_url")
    @classmethod
    def is_a_web_address(cls, url: str) -> str:
        if url and (urlsplit(url).scheme not in ("http", "https") or not urlsplit(url).netloc):
            raise ValueError("write the whole address, starting with https://")
        if {"{", "}"} & set(url.replace("{id}", "")):
            raise ValueError("the only placeholder is {id}")
        return url

    @model_validator(mode="after")
    def has_the_id_that_it_hands_back(self) -> Self:
        if "{id}" in self.exit_url and not self.id_parameter:
            raise ValueError("exit_url holds {id}, so id_parameter cannot be empty")
        return self


class Pay(Section):
    currency: str = "USD"
    base: Amount = Decimal("1.20")
    bonus: Amount = Decimal("0.01")
    minutes: Count = 8

    @field_validator("currency")
    @classmethod
    def is_a_currency(cls, code: str) -> str:
        if not is_currency(code.upper()):
            raise ValueError(f"{code!r} is not a currency code such as USD, GBP or EUR")
        return code.upper()

    @field_validator("base", "bonus")
    @classmethod
    def in_cents(cls, amount: Decimal) -> Decimal:
        # 1.2 and 1.20 are the same design.
        return amount.quantize(Decimal("0.01"))


class Example(Section):
    cue: Text = "lighthouse"
    choices: tuple[Text, Text] = ("cliff", "ship")


class Quiz(Rules):
    word_list: Text = WORDS_FILE
    trials: Trials = 50
    time_limit_s: Seconds = 30
    measure_intent: bool = False
    example: Example = Example()


class Eligibility(Section):
    min_age: Annotated[Count, Field(ge=ADULT_AGE, le=100)] = ADULT_AGE
    countries: tuple[str, ...] = ("US",)
    first_languages: tuple[str, ...] = ("English",)

    @field_validator("countries")
    @classmethod
    def are_countries(cls, codes: tuple[str, ...]) -> tuple[str, ...]:
        for code in codes:
            if code.upper() not in places.countries():
                raise ValueError(f"{code!r} is not a two-letter country code such as US or GB")
        return tuple(code.upper() for code in codes)

    @field_validator("first_languages")
    @classmethod
    def are_languages(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        known = {name.casefold(): name for name in places.languages()}
        for name in names:
            if name.casefold() not in known:
                raise ValueError(f"{name!r} is not the English name of a language, such as Spanish")
        return tuple(known[name.casefold()] for name in names)


class Condition(Override):
    name: Name
    blocks: dict[str, Override] = Field(default_factory=dict)


class Identity(Section):
    id: Text
    first_password_hash: Text


class IdentityOnly(BaseModel):
    identity: Identity


class Settings(Section):
    title: Text = "Word association quiz"
    demographics: tuple[str, ...] = tuple(DEMOGRAPHICS)
    researcher: Researcher
    ethics: Ethics = Ethics()
    recruitment: Recruitment = Recruitment()
    pay: Pay = Pay()
    quiz: Quiz = Quiz()
    eligibility: Eligibility = Eligibility()
    blocks: Annotated[tuple[BlockSettings, ...], Field(max_length=MAX_BLOCKS)] = ()
    conditions: Annotated[tuple[Condition, ...], Field(min_length=1, max_length=100)]
    questions: tuple[Question, ...] = ()
    identity: Identity

    @property
    def trials(self) -> int:
        return sum(block.trials for block in self.outline)

    @property
    def outline(self) -> tuple[BlockSettings, ...]:
        return self.blocks or (BlockSettings(name=ONLY_BLOCK, trials=self.quiz.trials),)

    @property
    def every_block(self) -> list[Block]:
        return [block for condition in self.conditions for block in self.blocks_of(condition)]

    @property
    def word_lists(self) -> list[str]:
        """The files that someone's words come from."""
        return list(dict.fromkeys(block.word_list for block in self.every_block))

    @property
    def written_rules(self) -> dict[Location, Any]:
        return {at: value for rules in self._written.values() for at, value in rules.items()}

    def rules_for(self, condition: Condition, block: str) -> dict[Location, Any]:
        """What is written for a condition's block, and where, from the general to the specific."""
        return self._written[condition.name, block]

    def origin(self, condition: Condition, block: str, rule: str) -> Location:
        """Where the value that a condition's block has for this rule is written."""
        return next(
            (at for at in reversed(self.rules_for(condition, block)) if at[-1] == rule), ("quiz", rule)
        )

    def blocks_of(self, condition: Condition) -> tuple[Block, ...]:
        return self._blocks[condition.name]

    @cached_property
    def _written(self) -> dict[tuple[str, str], dict[Location, Any]]:
        return {
            (condition.name, block.name): self.quiz.written_at("quiz")
            | block.written_at("blocks", b)
            | condition.written_at("conditions", c)
            | condition.blocks.get(block.name, Rules()).written_at("conditions", c, "blocks", block.name)
            for c, condition in enumerate(self.conditions)
            for b, block in enumerate(self.outline)
        }

    @cached_property
    def _blocks(self) -> dict[str, tuple[Block, ...]]:
        def resolved(condition: Condition, block: BlockSettings) -> Block:
            rules = {at[-1]: value for at, value in self.rules_for(condition, block.name).items()}
            return Block.model_validate({"name": block.name, "trials": block.trials} | rules)

        return {one.name: tuple(resolved(one, block) for block in self.outline) for one in self.conditions}

    @field_validator("demographics")
    @classmethod
    def are_questions(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        wanted = [name.lower() for name in names]
        for name in wanted:
            if name not in DEMOGRAPHICS:
                raise ValueError(f"there is no question {name!r}; choose from {', '.join(DEMOGRAPHICS)}")
        return tuple(name for name in DEMOGRAPHICS if name in wanted)

    @field_validator("conditions", "blocks")
    @classmethod
    def have_their_own_names(cls, parts: tuple[Any, ...], info: ValidationInfo) -> tuple[Any, ...]:
        for name, count in Counter(part.name for part in parts).items():
            if count > 1:
                raise ValueError(f"two {info.field_name} are called {name!r}; rename one")
        return parts
