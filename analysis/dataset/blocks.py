"""The blocks that each condition of each design went through."""

from dataclasses import dataclass, replace
from itertools import accumulate

import pandas as pd

from analysis.dataset.study import Design, Study

ONLY_BLOCK = "quiz"


@dataclass(frozen=True)
class Reward:
    """The chances of a reward for the strong word and the weak, or for the marked word and the other."""

    by_mark: bool
    obvious: float
    contrary: float

    @property
    def best(self) -> float:
        return max(self.obvious, self.contrary)

    @property
    def cost(self) -> float:
        """The regret of the worse choice."""
        return round(abs(self.obvious - self.contrary), 9)

    @property
    def favours_weak(self) -> bool:
        return not self.by_mark and self.contrary > self.obvious

    @property
    def certain(self) -> bool:
        """Whether the better choice is always rewarded, and the other never."""
        return self.cost == 1


PUBLISHED_REWARD = Reward(by_mark=False, obvious=0, contrary=1)


@dataclass(frozen=True)
class Block:
    """`reward` is None where the data follow a rule that no study.json describes."""

    name: str
    first: int
    trials: int
    reward: Reward | None = PUBLISHED_REWARD
    feedback: bool = True
    deadline: str = "soft"
    time_limit_s: float | None = None
    hint: str = ""
    measure_intent: bool = False
    text: str = ""
    word_list: str = ""
    seems_by_mark: bool = False  # in the trials, where `reward` is None

    @property
    def by_mark(self) -> bool:
        return self.reward.by_mark if self.reward else self.seems_by_mark

    @property
    def last(self) -> int:
        return self.first + self.trials - 1

    @property
    def hard(self) -> bool:
        return self.deadline == "hard"


# By design and condition.
Schedules = dict[tuple[str, str], tuple[Block, ...]]


def described_blocks(design: Design, condition: str) -> tuple[Block, ...]:
    """A design without blocks is one block of the published rule. Its length is 0 if it is not stated."""
    own = _entry(design, condition)
    plain = Block(
        ONLY_BLOCK,
        first=1,
        trials=design.get("trials", 0),
        time_limit_s=design.get("time_limit_s"),
        hint=own.get("hint", ""),
        measure_intent=own.get("measure_intent", False),
    )
    listed = own.get("blocks", [])
    firsts = accumulate((block["trials"] for block in listed), initial=1)
    return tuple(
        replace(plain, **block | {"first": first, "reward": _reward(block.get("reward"))})
        for block, first in zip(listed, firsts, strict=False)
    ) or (plain,)


def find_schedules(trials: pd.DataFrame, participants: pd.DataFrame, study: Study) -> Schedules:
    """From study.json, or else from the trials, for every condition of the designs that anyone took."""
    designs = {design["id"]: design for design in study.get("designs", [])}
    design_of = trials["participant"].map(participants.set_index("participant")["design"])
    schedules = {}
    for id, taken in participants.groupby("design")["condition"]:
        design = designs.get(id, {})
        observed = None
        for name in dict.fromkeys([*(each["name"] for each in design.get("conditions", [])), *taken]):
            blocks = described_blocks(design, name)
            if not _entry(design, name).get("blocks"):
                observed = _observed(trials[design_of == id]) if observed is None else observed
                blocks = tuple(replace(blocks[0], **seen) for seen in observed) or blocks
                rest = design.get("trials", 0) - blocks[-1].first + 1
                blocks = (*blocks[:-1], replace(blocks[-1], trials=rest)) if rest > 0 else blocks
            schedules[id, name] = blocks
    return schedules


def is_as_published(schedules: Schedules) -> bool:
    """One block of the published rule, in conditions that differ only in hint and in asking for intent."""
    kinds: dict[str, set[Block]] = {}
    for (design, _), (block, *later) in schedules.items():
        if later or block.reward != PUBLISHED_REWARD or block.hard or not block.feedback:
            return False
        kinds.setdefault(design, set()).add(replace(block, hint="", measure_intent=False, text=""))
    return all(len(each) == 1 for each in kinds.values())


def _entry(design: Design, condition: str) -> Design:
    return next((each for each in design.get("conditions", []) if each["name"] == condition), {})


def _reward(chances: dict[str, float] | None) -> Reward:
    if chances is None:
        return PUBLISHED_REWARD
    by_mark = "intent" in chances
    return Reward(
        by_mark, *(chances[key] for key in (("intent", "other") if by_mark else ("strong", "weak")))
    )


def _observed(trials: pd.DataFrame) -> list[Design]:
    """What the table itself shows of each block, in order."""
    names = trials["block"].fillna(ONLY_BLOCK) if trials["block"].isna().all() else trials["block"]
    # Where most people were at each trial. Whoever was elsewhere is refused later, by their row.
    counts = trials.groupby(["trial", names]).size().sort_values(kind="stable")
    usual = counts.reset_index().drop_duplicates("trial", keep="last").sort_values("trial")
    starts = usual.drop_duplicates("block")
    firsts = [1, *starts["trial"].iloc[1:], trials["trial"].max() + 1]
    blocks = []
    for name, first, after in zip(starts["block"], firsts, firsts[1:], strict=False):
        own = trials[trials["trial"].between(first, after - 1)]
        made = own[own["answered"]]
        published = {
            "chose_weak": made["correct"],
            "rewarded": made["correct"],
            "regret": 1 - made["correct"],
        }
        unlike = any(((made[column] - value).abs() > 0).any() for column, value in published.items())
        # Under a rule by the word, someone's weak choices are all correct or all wrong.
        marked = made.dropna(subset=["intent", "chose_weak"])
        sides = (marked["correct"] == marked["chose_weak"]).groupby(marked["participant"]).nunique()
        blocks.append(
            {"name": name, "first": int(first), "trials": int(after - first)}
            | {"reward": None if unlike else PUBLISHED_REWARD, "seems_by_mark": bool((sides > 1).any())}
            | {"deadline": "soft" if own["answered"].all() else "hard"}
        )
    return blocks
