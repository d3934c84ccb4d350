"""The effects that a plan assumes: the published ones, or a pilot's."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import pandas as pd

from analysis.dataset import published
from analysis.dataset.load import load
from analysis.findings.measures import Sample
from analysis.findings.per_person import person_measures
from analysis.findings.replication import PUBLISHED_PER_GROUP, original_d
from analysis.stats.means import student
from analysis.stats.result import Estimate, NotComputable
from stimuli.errors import InputError
from stimuli.plan.ids import TestId

Pair = tuple[str, str]

PUBLISHED_EXCLUDED = 15


@dataclass(frozen=True)
class Effects:
    source: str
    conditions: list[str]
    d: dict[Pair, Estimate]  # Cohen's d on regret, for every pair of conditions
    per_group: int  # in the source study, on average
    exclusion_rate: float
    simulated: bool = False
    planned: bool = False  # whether `per_group` is a plan's

    @property
    def pairs(self) -> list[Pair]:
        """Those that regret compares."""
        if not self.d:
            raise InputError(
                f"The conditions of {self.source} have different rewards, so regret does not compare them. "
                "Name a test of accuracy in a plan, and size that with --plan."
            )
        return list(self.d)


def comparison_id(pair: Pair) -> TestId:
    """The id of the report's test."""
    return TestId("regret", *pair)


def published_effects() -> Effects:
    d = {pair: original_d(comparison_id(pair)) for pair in combinations(published.CONDITIONS, 2)}
    rate = PUBLISHED_EXCLUDED / (published.ANALYSED + PUBLISHED_EXCLUDED)
    return Effects("Forney (2018)", list(published.CONDITIONS), d, PUBLISHED_PER_GROUP, rate)


def pilot_effects(folder: Path | str, design: str | None = None) -> Effects:
    """The effects among a pilot's analysed participants. Its dropouts count towards the exclusion rate."""
    data = load(folder, design)
    if len(data.conditions) < 2:
        raise InputError(f"{folder} has fewer than two conditions, so there is no comparison to plan for.")
    analysed = data.randomised[data.randomised["exclusion"] == ""].set_index("participant")
    designs = sorted(set(analysed["design"]))
    if len(designs) > 1:
        raise InputError(
            f"{folder} mixes designs, whose effects may differ. Pick one with --design: {', '.join(designs)}."
        )
    regret = person_measures(data.trials)["regret"].reindex(analysed.index)
    groups = {name: regret[analysed["condition"] == name].to_numpy(float) for name in data.conditions}
    d, sample = {}, Sample(data, pd.DataFrame())
    # Regret does not compare conditions whose rewards differ.
    for a, b in filter(sample.rewarded_alike, combinations(data.conditions, 2)):
        try:
            effect = student({a: groups[a], b: groups[b]}).effect
        except NotComputable as reason:
            raise InputError(
                f"{folder}: {a} and {b} cannot be compared, because {reason}. Run more participants."
            ) from None
        assert effect
        d[a, b] = effect
    source = f"the {'simulated ' if data.simulated else ''}pilot in {folder}"
    per_group = round(len(analysed) / len(data.conditions))
    rate = 1 - len(analysed) / len(data.randomised)
    return Effects(source, data.conditions, d, per_group, rate, data.simulated)
