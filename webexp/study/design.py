"""A design is everything that shapes one participant's run. It never changes once stored."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

from stimuli.word_list import Triplet
from webexp.study.blocks import ONLY_BLOCK, PUBLISHED_REWARD, Block, Seconds
from webexp.study.phrases.catalogue import Phrase
from webexp.study.phrases.phrasebook import ENGLISH, Phrasebook
from webexp.study.questions.declaration import Question
from webexp.study.questions.demographics import demographics
from webexp.study.section import Section, added_later
from webexp.study.settings import DEMOGRAPHICS, Eligibility, Ethics, Example, Pay, Researcher, Settings


class Treatment(Section):
    """What one condition gets. `Design.blocks_of` tells it in full."""

    name: str
    hint: str = ""  # its first
    measure_intent: bool = False  # in any block
    # Left out where they would only repeat the rest, as in every design of 0.1.0.
    blocks: tuple[Block, ...] = added_later(())

    @classmethod
    def of(cls, name: str, given: Iterable[Block], time_limit_s: float) -> Self:
        blocks = tuple(given)
        summary = cls(
            name=name,
            hint=next((block.hint for block in blocks if block.hint), ""),
            measure_intent=any(block.measure_intent for block in blocks),
        )
        is_implied = blocks == summary.implied(blocks[0].trials, time_limit_s)
        return summary if is_implied else summary.model_copy(update={"blocks": blocks})

    def implied(self, trials: int, time_limit_s: float) -> tuple[Block, ...]:
        rules = self.model_dump(include={"hint", "measure_intent"})
        return (Block(name=ONLY_BLOCK, trials=trials, time_limit_s=time_limit_s, **rules),)


class Design(Section):
    title: str
    researcher: Researcher
    ethics: Ethics
    recruiter: str
    refill: bool
    trials: int
    time_limit_s: Seconds  # the longest
    example: Example
    pay: Pay
    eligibility: Eligibility
    conditions: tuple[Treatment, ...]
    triplets: tuple[Triplet, ...]
    texts: dict[str, str]
    demographics: tuple[str, ...] = added_later(tuple(DEMOGRAPHICS))
    questions: tuple[Question, ...] = added_later(())
    language: str = added_later(ENGLISH.language)
    # Those that differ from the English catalogue.
    phrases: dict[str, Phrase] = added_later({})
    # With more than one list, the positions of each one's words in `triplets`.
    word_lists: dict[str, tuple[int, ...]] = added_later({})

    @classmethod
    def stored(cls, design_id: str, content: dict[str, Any]) -> Self:
        """It keeps the ID that its participants carry, whatever fields a design has gained since."""
        design = cls.model_validate(content)
        vars(design)["id"] = design_id
        return design

    @classmethod
    def of(
        cls,
        settings: Settings,
        lists: dict[str, list[Triplet]],
        texts: dict[str, str],
        say: Phrasebook = ENGLISH,
    ) -> Self:
        # Order is shuffled for each person, so sorting a file does not make a new design.
        unique = dict.fromkeys(triplet for words in lists.values() for triplet in words)
        triplets = sorted(unique, key=lambda triplet: triplet.words)
        position = {triplet: index for index, triplet in enumerate(triplets)}
        word_lists = {name: tuple(sorted(position[one] for one in words)) for name, words in lists.items()}
        unnamed = {"word_list": ""} if len(lists) == 1 else {}
        longest = max(block.time_limit_s for block in settings.every_block)
        return cls(
            title=settings.title,
            researcher=settings.researcher,
            ethics=settings.ethics,
            recruiter=settings.recruitment.recruiter,
            refill=settings.recruitment.refill,
            trials=settings.trials,
            time_limit_s=longest,
            example=settings.quiz.example,
            pay=settings.pay,
            eligibility=settings.eligibility,
            conditions=tuple(
                Treatment.of(
                    one.name,
                    (block.model_copy(update=unnamed) for block in settings.blocks_of(one)),
                    longest,
                )
                for one in settings.conditions
            ),
            triplets=tuple(triplets),
            word_lists={} if unnamed else word_lists,
            texts=texts,
            language=say.language,
            phrases=say.changes,
            demographics=settings.demographics,
            questions=settings.questions,
        )

    def with_private(self, names: Collection[str]) -> Self:
        """The same design, under the same ID, with these questions private too."""
        marked = (
            one.model_copy(update={"private": one.private or one.name in names}) for one in self.questions
        )
        design = self.model_copy(update={"questions": tuple(marked)})
        vars(design)["id"] = self.id
        return design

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

    def questions_on(self, page: str) -> Sequence[Question]:
        """`page` is "before", "after" or "demographics"."""
        return self._demographics if page == "demographics" else [q for q in self.questions if q.when == page]

    @cached_property
    def _demographics(self) -> list[Question]:
        """Only what decides eligibility must be answered."""
        rules = self.eligibility
        decides = {"age": rules.min_age, "country": rules.countries, "first_language": rules.first_languages}
        declared = demographics(self.say, required=[name for name, rule in decides.items() if rule])
        return [one for one in declared if one.name in self.demographics]

    def condition(self, name: str) -> Treatment:
        return next(condition for condition in self.conditions if condition.name == name)

    def blocks_of(self, condition: str) -> tuple[Block, ...]:
        return self._blocks[condition]

    @cached_property
    def _blocks(self) -> dict[str, tuple[Block, ...]]:
        return {
            one.name: one.blocks or one.implied(self.trials, self.time_limit_s) for one in self.conditions
        }

    @property
    def every_block(self) -> list[Block]:
        return [block for blocks in self._blocks.values() for block in blocks]

    @cached_property
    def tasks(self) -> dict[str, tuple[object, ...]]:
        """By condition: what decides whether two people's choices mean the same."""
        return {
            name: tuple(
                (
                    blocks[1:] and (one.name, one.trials),
                    one.reward,
                    one.feedback,
                    one.is_hard and one.time_limit_s,
                )
                for one in blocks
            )
            for name, blocks in self._blocks.items()
        }

    def has_task_of(self, other: "Design") -> bool:
        """As the report decides whom it analyses together. Conditions may come and go within one task."""
        ours, theirs = self.tasks, other.tasks
        agree = all(ours[name] == theirs[name] for name in ours.keys() & theirs.keys())
        return agree and any(task in theirs.values() for task in ours.values())

    @property
    def has_published_rule(self) -> bool:
        """Whether every trial has a choice, and the weak word is always the rewarded one."""
        return all(block.reward == PUBLISHED_REWARD and not block.is_hard for block in self.every_block)

    def positions_of(self, block: Block) -> Sequence[int]:
        """Where in `triplets` a block's words are."""
        return self.word_lists.get(block.word_list) or range(len(self.triplets))

    def in_drawing_order(self, condition: str) -> list[Block]:
        """Short lists first, or a longer one that shares their cues could use them up."""
        return sorted(self.blocks_of(condition), key=lambda block: len(self.positions_of(block)))

    def words_of(self, block: Block) -> list[Triplet]:
        return [self.triplets[index] for index in self.positions_of(block)]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]
