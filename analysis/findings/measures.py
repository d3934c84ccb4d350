"""What is measured on each participant, on each item, and over trials."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from analysis.dataset.load import Dataset
from analysis.dataset.trials import is_timed
from analysis.findings.intent.measures import Intent, with_intent
from analysis.stats.intervals import proportion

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
        return self.dataset.trials.join(about, on="participant", how="inner")

    @cached_property
    def trials(self) -> pd.DataFrame:
        return self.randomised_trials[self.randomised_trials["analysed"]]

    @cached_property
    def answers(self) -> pd.DataFrame:
        """Participants by trials, 1 where correct, as far as every analysed participant's quiz went."""
        wide = self.trials.pivot(index="participant", columns="trial", values="correct")
        return wide.dropna(axis="columns").reindex(self.people.index)

    @cached_property
    def cumulative_regret(self) -> pd.DataFrame:
        return (1 - self.answers).cumsum(axis="columns")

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


def counts(a: pd.Series, b: pd.Series, rows: Sequence[object], columns: Sequence[object]) -> pd.DataFrame:
    """A cross-table with exactly these rows and columns."""
    cells = a.groupby([a, b]).size().to_dict()
    table = [[cells.get((row, column), 0) for column in columns] for row in rows]
    return pd.DataFrame(table, index=list(rows), columns=list(columns), dtype="int")


def person_measures(trials: pd.DataFrame) -> pd.DataFrame:
    """Indexed by participant. Times are in milliseconds, over trials neither late nor interrupted."""
    wrong = 1 - trials["correct"]
    rt = trials["rt_ms"].where(is_timed(trials))
    by_person = pd.DataFrame(
        {"wrong": wrong, "rt": rt, "decision": rt - trials["reveal_ms"], "trial": trials["trial"]}
    ).groupby(trials["participant"])
    n, regret = by_person.size(), by_person["wrong"].sum()
    # The least-squares slope of cumulative regret on the trial numbers 1 to n.
    centred = trials["trial"] - by_person["trial"].transform("mean")
    products = (centred * by_person["wrong"].cumsum()).groupby(trials["participant"]).sum()
    return pd.DataFrame(
        {
            "trials": n,
            "regret": regret,
            "accuracy": 1 - regret / n,
            "slope": products / (n * (n**2 - 1) / 12),
            "rt": by_person["rt"].mean(),
            "median_rt": by_person["rt"].median(),
            "decision_rt": by_person["decision"].mean(),
        }
    )


def item_difficulty(trials: pd.DataFrame) -> pd.DataFrame:
    """One row per cue, hardest first. The associates are the words that people chose."""
    cue, right = trials["cue"], trials["correct"] == 1
    items = pd.DataFrame({"strong": "", "weak": "", "n": cue.value_counts()}).rename_axis("cue")
    for role, chosen in (("strong", ~right), ("weak", right)):
        words = trials.loc[chosen, ["cue", "choice"]].dropna().drop_duplicates().sort_values("choice")
        items[role] = words.groupby("cue")["choice"].agg(" / ".join).reindex(items.index, fill_value="")
    scores = right.groupby(cue).sum()
    shares = [proportion(int(scores[name]), n) for name, n in items["n"].items()]
    return (
        items.assign(
            accuracy=[share.value for share in shares],
            low=[share.low for share in shares],
            high=[share.high for share in shares],
            median_rt=trials["rt_ms"].where(is_timed(trials)).groupby(cue).median(),
        )
        .reset_index()
        .sort_values(["accuracy", "cue"], ignore_index=True)
    )
