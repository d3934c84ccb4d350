"""What can carry a hypothesis: t tests with a d, between randomised conditions or against chance."""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Protocol

from stimuli.plan.ids import TestId

PUBLISHED_CONDITIONS = ("no_hint", "weak_hint", "strong_hint")

# Each family, with the number of conditions that its ids name.
ON_ANSWERS = {
    **dict.fromkeys(("regret", "slope", "rt", "accuracy", "timeouts", "change_difference"), 2),
    **dict.fromkeys(("chance", "gain", "change"), 1),
}
ON_INTENT = {"countered": 2, "strong_intent": 0}
FAMILIES = ON_ANSWERS | ON_INTENT
ON_REGRET = ("regret", "slope")
AT_BOUNDARY = ("change", "change_difference")

KINDS = [
    family + ("", ":A", ":A-B")[count] + "@BLOCK" * (family in AT_BOUNDARY)
    for family, count in FAMILIES.items()
]
UNFIT = "cannot carry a hypothesis, which needs a t test between randomised conditions or against chance"
MAX_LISTED = 24


class Block(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def reward(self) -> Hashable: ...
    @property
    def deadline(self) -> str: ...


def in_report_order(conditions: Collection[str]) -> list[str]:
    published = [name for name in PUBLISHED_CONDITIONS if name in conditions]
    return published + [name for name in conditions if name not in published]


def eligible(conditions: Sequence[str], asked: Sequence[str], blocks: Sequence[str] = ()) -> list[TestId]:
    """For a study with these conditions, of which those in `asked` measure intent, and these blocks."""
    ids = [
        TestId(family, *groups)
        for families, names in ((ON_ANSWERS, conditions), (ON_INTENT, asked))
        for family, count in families.items()
        for groups in combinations(names, count)
        if names
    ]
    return [id for id in ids if id.family not in AT_BOUNDARY] + [
        id.at(block)
        for number, block in enumerate(blocks if len(blocks) > 1 else ())
        for id in ids
        if id.family in ON_ANSWERS and id.family != "slope" and (number or id.family not in AT_BOUNDARY)
    ]


@dataclass(frozen=True)
class Choices:
    """The arguments of `eligible`, for a study that may have too many tests to list."""

    conditions: Sequence[str]
    asked: Sequence[str]
    blocks: Sequence[str]

    def find(self, test: str) -> TestId | None:
        """Also if it names its two conditions the other way round."""
        words = re.findall(r"\w+", test)
        named, asked = ([name for name in names if name in words] for names in (self.conditions, self.asked))
        ids = eligible(named, asked or self.asked[:1], self.blocks)
        return next((id for id in ids if test in (id, id.turned)), None)

    def why_unfit(self, test: str) -> str:
        if id := self.find(test):
            cure = f'write "{id}", and turn the direction too'
            return f"the conditions pair the other way round; {cure}" * (id != test)
        lacks = [
            f"which has no {kind} {name}"
            for kind, marks, known in (("condition", ":-", self.conditions), ("block", "@", self.blocks))
            for name in re.findall(rf"(?<=[{marks}])\w+", test)
            if name not in known and test.partition(":")[0] in FAMILIES
        ]
        why = lacks[0] if lacks else f"or {UNFIT}"
        return f"{test!r} is not a test of this study, {why}; choose from {self._listed()}"

    def _listed(self) -> str:
        conditions, blocks = self.conditions, self.blocks
        if 0 < len(conditions) < 4 and len(ids := eligible(conditions, self.asked, blocks)) <= MAX_LISTED:
            return ", ".join(ids)
        return (
            f"{', '.join(KINDS)}, where A comes before B among {', '.join(conditions)} (countered and "
            "strong_intent need marked intents, and a change needs an earlier block)"
        ) + f". For one block, add @ and one of {', '.join(blocks)}" * (len(blocks) > 1)


def why_untestable(id: TestId, schedules: Iterable[Sequence[Block]]) -> str:
    """Why no data could test it, if so. `schedules` holds the blocks of each condition that it names."""
    own = [[block for block in blocks if id.block in ("", block.name)] for blocks in schedules]
    if id.family in ON_REGRET and len({tuple(block.reward for block in blocks) for blocks in own}) > 1:
        cure = TestId("accuracy", *id.groups, block=id.block)
        return f'the conditions’ rewards differ, so compare them on accuracy, with "{cure}"'
    if id.family == "timeouts" and all(block.deadline != "hard" for blocks in own for block in blocks):
        return "neither condition has a hard deadline there, so there can be no timeouts"
    return ""
