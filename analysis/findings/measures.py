"""The analysed sample, whole or in one block, with what is measured on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from analysis.dataset.dataset import Dataset
from analysis.findings.intent.measures import Intent, with_intent
from analysis.findings.per_person import around_boundary, person_measures

DROPPED_OUT = ("incomplete", "withdrawn", "erased", "returned")
# The two strategies that the dissertation contrasts.
OPPOSED = ("intent", "counter_intent")


@dataclass(frozen=True)
class Sample:
    """The analysed part of a dataset. `coding` is the strategy coder's table, for everyone."""

    dataset: Dataset
    coding: pd.DataFrame

    @property
    def conditions(self) -> list[str]:
        return self.dataset.conditions

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(combinations(self.conditions, 2))

    @cached_property
    def present(self) -> list[str]:
        """The conditions in which anyone is analysed."""
        used = set(self.people["condition"])
        return [name for name in self.conditions if name in used]

    @cached_property
    def people(self) -> pd.DataFrame:
        """One row per analysed participant: their columns, their final strategy and their measures."""
        everyone = self.dataset.participants.set_index("participant")
        analysed = everyone[everyone["exclusion"] == ""]
        measures = person_measures(self.trials).reindex(analysed.index)
        return analysed.assign(strategy=self.coding["strategy"].reindex(analysed.index), **measures)

    @cached_property
    def randomised_trials(self) -> pd.DataFrame:
        """The trials of everyone who was randomised, with each one's condition and whether it is analysed."""
        people = self.dataset.randomised.set_index("participant")
        about = pd.DataFrame({"condition": people["condition"], "analysed": people["exclusion"] == ""})
        # An empty join would name its index after the key, and make that column ambiguous.
        return self.dataset.trials.join(about, on="participant", how="inner").rename_axis(None)

    @cached_property
    def trials(self) -> pd.DataFrame:
        return self.randomised_trials[self.randomised_trials["analysed"]]

    @cached_property
    def choices(self) -> pd.DataFrame:
        """`trials` without those that a hard deadline ended."""
        return self.trials[self.trials["answered"]]

    @cached_property
    def recounted(self) -> dict[str, "Sample"]:
        """With every timeout as a "correct" choice, and as a "wrong" one. Empty if there is no timeout.

        Regret takes slowness for error. So does accuracy, if correct choices take longer.
        """
        if self.trials["answered"].all():
            return {}
        trials = self.dataset.trials
        made = trials["answered"]
        as_correct = trials.assign(correct=trials["correct"].where(made, 1), regret=trials["regret"] * made)
        return {
            name: Sample(replace(self.dataset, trials=each.assign(answered=True)), self.coding)
            for name, each in (("correct", as_correct), ("wrong", trials))
        }

    @cached_property
    def blocks(self) -> dict[str, "Sample"]:
        """Each block as a sample of its own. Empty in a study of one block."""
        names = self.dataset.blocks
        return {
            name: _InBlock(self.dataset.in_block(name), self.coding, around_boundary(self.trials, name))
            for name in names * (len(names) > 1)
        }

    @property
    def parts(self) -> dict[str, "Sample"]:
        """The blocks, or else the whole run under the name ""."""
        return self.blocks or {"": self}

    @cached_property
    def shared_blocks(self) -> list[str]:
        """Those that every analysed participant had. Designs may differ in theirs."""
        return [name for name, part in self.blocks.items() if len(part.people) == len(self.people)]

    @cached_property
    def answers(self) -> pd.DataFrame:
        """Participants by trials, 1 where correct, as far as every analysed participant's quiz went."""
        wide = self.trials.pivot(index="participant", columns="trial", values="correct")
        return wide.dropna(axis="columns").reindex(self.people.index)

    @cached_property
    def cumulative_regret(self) -> pd.DataFrame:
        wide = self.trials.pivot(index="participant", columns="trial", values="regret")
        return wide.reindex_like(self.answers).cumsum(axis="columns")

    @cached_property
    def compared(self) -> pd.DataFrame:
        """`people` as the tests see them. Regret is a count, so it covers only the trials that all had."""
        if self.people["trials"].nunique() < 2:
            return self.people
        shared = person_measures(self.trials[self.trials["trial"] <= self.people["trials"].min()])
        return self.people.assign(**shared[["regret", "slope"]])

    @cached_property
    def intent(self) -> Intent | None:
        """The analysed participants' reported intents, if there are any."""
        trials = with_intent(self.trials, self.dataset)
        asked = set(trials["condition"].unique())
        return Intent(trials, [name for name in self.conditions if name in asked]) if asked else None

    @cached_property
    def unasked(self) -> list[str]:
        """The conditions whose participants reported no intent, although those of another did."""
        asked = self.trials["intent"].notna().groupby(self.trials["condition"]).any()
        return [name for name in self.conditions if not asked.get(name, True)] if asked.any() else []

    def asked_alike(self, conditions: Sequence[str]) -> bool:
        """False if only some were asked for their intent: the asking may then explain any difference."""
        return len({name in self.unasked for name in conditions}) < 2

    def rewarded_alike(self, conditions: Sequence[str]) -> bool:
        """Whether regret means the same in all of these: no design gave two of them different rewards."""
        rewards: dict[str, set[object]] = {}
        for (design, condition), blocks in self.dataset.schedules.items():
            if condition in conditions:
                rewards.setdefault(design, set()).add(tuple(each.reward for each in blocks))
        return all(len(each) == 1 for each in rewards.values()) and self._cost_alike(conditions)

    def _cost_alike(self, conditions: Sequence[str]) -> bool:
        """Where no study.json gives the rewards, the regret of a wrong choice still shows a difference."""
        if all(block.reward for block in self.dataset.every_block):
            return True
        wrong = self.choices[self.choices["condition"].isin(conditions) & (self.choices["correct"] == 0)]
        return bool((wrong.groupby("block")["regret"].nunique() < 2).all())

    def ran_together(self, conditions: Sequence[str]) -> bool:
        """Whether some design assigned people at random between all of these."""
        return any(offered >= set(conditions) for offered in self._offered)

    @cached_property
    def _offered(self) -> list[set[str]]:
        taken = self.dataset.randomised.groupby("design")["condition"]
        listed = {
            design["id"]: {each["name"] for each in design.get("conditions", [])}
            for design in self.dataset.designs
        }
        return [set(names) | listed.get(id, set()) for id, names in taken]

    def groups(self, measure: str, by: str, levels: Sequence[str]) -> dict[str, np.ndarray]:
        """The measure's values in each level of `by`, without participants who have none."""
        values, group = self.compared[measure].to_numpy(float), self.compared[by].to_numpy()
        return {level: values[(group == level) & ~np.isnan(values)] for level in levels}

    def strategy_counts(self, strategies: Sequence[str]) -> pd.DataFrame:
        return counts(self.people["condition"], self.people["strategy"], self.conditions, strategies)


@dataclass(frozen=True)
class _InBlock(Sample):
    boundary: pd.DataFrame

    @cached_property
    def people(self) -> pd.DataFrame:
        return super().people.assign(**self.boundary)


def counts(a: pd.Series, b: pd.Series, rows: Sequence[object], columns: Sequence[object]) -> pd.DataFrame:
    """A cross-table with exactly these rows and columns."""
    cells = a.groupby([a, b]).size().to_dict()
    table = [[cells.get((row, column), 0) for column in columns] for row in rows]
    return pd.DataFrame(table, index=list(rows), columns=list(columns), dtype="int")
