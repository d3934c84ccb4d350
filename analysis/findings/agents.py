"""The theory's agents, on the schedules that the participants had."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from analysis.causal.quiz import SEES_INTENT, Stretch, play
from analysis.dataset.blocks import Block
from analysis.findings.measures import Sample


@dataclass(frozen=True)
class Match:
    """The analysed participants who had the same blocks, rewards and feedback, and the agents on those."""

    names: tuple[str, ...]  # of the blocks
    schedule: tuple[Stretch, ...]
    conditions: list[str]
    trials: pd.DataFrame

    @cached_property
    def agents(self) -> dict[str, pd.DataFrame]:
        """Each one's block, correct and regret, by trial."""
        blocks = pd.Series(self.names).repeat([each.trials for each in self.schedule]).to_numpy()
        trial = pd.RangeIndex(1, len(blocks) + 1)
        return {
            name: pd.DataFrame({"block": blocks, **vars(play(name, self.schedule))}, trial)
            for name in SEES_INTENT
        }

    def by_block(self, agent: str) -> pd.DataFrame:
        return self.agents[agent].groupby("block").agg(accuracy=("correct", "mean"), regret=("regret", "sum"))

    def as_json(self) -> dict[str, Any]:
        played = {name: self.by_block(name).to_dict("index") for name in self.agents}
        return {"conditions": self.conditions, **played}


def match_agents(sample: Sample) -> list[Match]:
    """There is none for a schedule whose rewards study.json does not describe."""
    members: dict[tuple[tuple[str, ...], tuple[Stretch, ...]], list[str]] = {}
    for (design, condition), own in sample.people.groupby(["design", "condition"]):
        blocks = sample.dataset.schedules[design, condition]
        if stretches := _stretches(blocks):
            members.setdefault((tuple(block.name for block in blocks), stretches), []).extend(own.index)
    matches = []
    for (names, stretches), people in members.items():
        trials = sample.trials[sample.trials["participant"].isin(people)]
        had = set(trials["condition"].unique())
        matches.append(Match(names, stretches, [name for name in sample.present if name in had], trials))
    return sorted(matches, key=lambda match: sample.present.index(match.conditions[0]))


def _stretches(blocks: tuple[Block, ...]) -> tuple[Stretch, ...]:
    known = tuple(
        Stretch(block.trials, block.reward.obvious, block.reward.contrary, block.feedback)
        for block in blocks
        if block.reward
    )
    return known if len(known) == len(blocks) else ()
