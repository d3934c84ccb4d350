"""A design is everything that shapes one participant's run. It never changes once stored."""

import json
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

from stimuli.word_list import Triplet
from webexp.study.phrases.catalogue import Phrase
from webexp.study.phrases.phrasebook import ENGLISH, Phrasebook
from webexp.study.settings import (
    DEMOGRAPHICS,
    Condition,
    Eligibility,
    Ethics,
    Example,
    Pay,
    Researcher,
    Section,
    Settings,
    added_later,
)


class Design(Section):
    title: str
    researcher: Researcher
    ethics: Ethics
    recruiter: str
    refill: bool
    trials: int
    time_limit_s: int
    example: Example
    pay: Pay
    eligibility: Eligibility
    conditions: tuple[Condition, ...]
    triplets: tuple[Triplet, ...]
    texts: dict[str, str]
    demographics: tuple[str, ...] = added_later(tuple(DEMOGRAPHICS))
    language: str = added_later(ENGLISH.language)
    # Those that differ from the English catalogue.
    phrases: dict[str, Phrase] = added_later({})

    @classmethod
    def stored(cls, design_id: str, content: dict[str, Any]) -> Self:
        """It keeps the ID that its participants carry, whatever fields a design has gained since."""
        design = cls.model_validate(content)
        vars(design)["id"] = design_id
        return design

    @classmethod
    def of(
        cls, settings: Settings, triplets: list[Triplet], texts: dict[str, str], say: Phrasebook = ENGLISH
    ) -> Self:
        quiz = settings.quiz
        return cls(
            title=settings.title,
            researcher=settings.researcher,
            ethics=settings.ethics,
            recruiter=settings.recruitment.recruiter,
            refill=settings.recruitment.refill,
            trials=quiz.trials,
            time_limit_s=quiz.time_limit_s,
            example=quiz.example,
            pay=settings.pay,
            eligibility=settings.eligibility,
            conditions=tuple(
                condition.model_copy(update={"measure_intent": quiz.measure_intent})
                if condition.measure_intent is None
                else condition
                for condition in settings.conditions
            ),
            # Order is shuffled for each person, so sorting the file does not make a new design.
            triplets=tuple(sorted(triplets, key=lambda triplet: triplet.cue)),
            texts=texts,
            language=say.language,
            phrases=say.changes,
            demographics=settings.demographics,
        )

    @cached_property
    def id(self) -> str:
        return "d" + _digest(json.dumps(self.model_dump(mode="json"), sort_keys=True))

    @cached_property
    def consent_version(self) -> str:
        confirmed = "".join(
            str(self.phrases[key]) for key in sorted(self.phrases) if key.startswith("consent.")
        )
        return "c" + _digest(self.texts["consent"] + self.eligibility.model_dump_json() + confirmed)

    @cached_property
    def say(self) -> Phrasebook:
        return Phrasebook(self.language, self.phrases)

    def condition(self, name: str) -> Condition:
        return next(condition for condition in self.conditions if condition.name == name)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]
