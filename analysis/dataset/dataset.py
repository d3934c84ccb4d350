"""The people, trials and designs of a study, as the analysis sees them."""

from dataclasses import dataclass, field, replace
from typing import Self

import pandas as pd

from analysis.dataset import participants
from analysis.dataset.blocks import Block, Schedules, is_as_published
from analysis.dataset.study import Design, Event, Study


@dataclass(frozen=True)
class Dataset:
    """Everyone who took its designs, excluded or not, sorted by participant and trial.

    `participants` always has participant, condition, exclusion ("" if analysed), design and strategy.
    `trials` always has every column of the export, and `answered`: whether a choice was made. Its words
    are in lower case. `correct` is the better choice, `chose_weak` the weak word, `rewarded` the outcome.
    """

    participants: pd.DataFrame
    trials: pd.DataFrame
    conditions: list[str]
    study: Study | None = None
    checksums: dict[str, str] = field(default_factory=dict)
    asked_for: bool = False  # whether its designs were chosen by their IDs
    other_tasks: list[str] = field(default_factory=list)  # the designs left out as another task
    other_designs: pd.DataFrame | None = None  # the participants who were left out, for either reason
    plan_text: str | None = None  # of plan.toml
    plan_is_earlier: bool = False  # whether a stored version stands in for a plan.toml that does not fit
    private: dict[str, bool] = field(default_factory=dict)  # by column, as far as the codebook says
    schedules: Schedules = field(default_factory=dict)

    @property
    def every_block(self) -> list[Block]:
        """Each block as each condition of each design had it."""
        return [block for blocks in self.schedules.values() for block in blocks]

    @property
    def blocks(self) -> list[str]:
        """Their names, in order. Designs of one block each have the same one, whatever they call it."""
        schedules = sorted(self.schedules.values(), key=len, reverse=True)
        names = list(dict.fromkeys(block.name for blocks in schedules for block in blocks))
        return names if schedules and len(schedules[0]) > 1 else names[:1]

    @property
    def later_blocks(self) -> list[str]:
        """Those that follow another, and so begin at a boundary."""
        later = {block.name for block in self.every_block if block.first > 1}
        return [name for name in self.blocks if name in later]

    @property
    def boundaries(self) -> dict[str, int] | None:
        """Each block's first trial; empty with one block, and None if the designs differ in that."""
        layouts = {tuple((each.name, each.first) for each in blocks) for blocks in self.schedules.values()}
        if len(self.blocks) < 2:
            return {}
        return dict(layouts.pop()) if len(layouts) == 1 else None

    @property
    def has_hard_deadline(self) -> bool:
        return any(block.hard for block in self.every_block)

    @property
    def as_published(self) -> bool:
        """Whether the study is of the dissertation's design, and so can be compared with it."""
        return is_as_published(self.schedules)

    @property
    def weak_is_better(self) -> bool:
        return all(block.reward and block.reward.favours_weak for block in self.every_block)

    def in_block(self, name: str) -> Self:
        """As if this block were the whole study: those who had it, and its trials, counted from 1."""
        own = {key: block for key, blocks in self.schedules.items() for block in blocks if block.name == name}
        people = self.participants
        keys = zip(people["design"], people["condition"], strict=True)
        first = pd.Series([own[key].first if key in own else 0 for key in keys], people["participant"])
        had = first.index[first > 0]
        trials = self.trials[(self.trials["block"] == name) & self.trials["participant"].isin(had)]
        return replace(
            self,
            participants=people[first.to_numpy() > 0],
            trials=trials.assign(trial=trials["trial"] + 1 - trials["participant"].map(first).astype("int")),
            schedules={key: (replace(block, first=1),) for key, block in own.items()},
        )

    @property
    def history(self) -> list[Event] | None:
        """What the experimenter did, in order. None if study.json keeps no such record."""
        return (self.study or {}).get("history")

    @property
    def consented(self) -> int:
        """As the history counts them."""
        everyone = pd.concat([self.participants, self.other_designs])
        return int((~everyone["design"].isin(self.other_tasks) & (everyone["exclusion"] != "preview")).sum())

    @property
    def resaved(self) -> list[str]:
        """The tables that are no longer as they were exported, whether or not a value changed."""
        digests = (self.study or {}).get("digests", {})
        tables = ("participants.csv", "trials.csv")
        return [name for name in tables if name in digests and digests[name] != self.checksums.get(name)]

    @property
    def flags(self) -> list[str]:
        """The quality flags among the participants' columns."""
        return [column for column in self.participants if column.startswith(participants.FLAG)]

    @property
    def simulated(self) -> bool:
        return bool(self.study and self.study.get("simulated"))

    @property
    def randomised(self) -> pd.DataFrame:
        """Everyone who was assigned a condition. The experimenter's previews were not."""
        people = self.participants
        return people[(people["exclusion"] != "preview") & (people["condition"] != "")]

    @property
    def designs(self) -> list[Design]:
        """The designs that someone took, in study.json's order. One that it lacks has only its `id`."""
        described = {design["id"]: design for design in (self.study or {}).get("designs", [])}
        taken = set(self.randomised["design"]) - {""}
        return [
            described.get(id, {"id": id}) for id in dict.fromkeys([*described, *sorted(taken)]) if id in taken
        ]
