"""What reported intent shows about each trial, participant and item."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from analysis.dataset.dataset import Dataset
from analysis.dataset.outcomes import rules_of
from analysis.dataset.trials import intent_was_strong, is_timed
from analysis.findings.intent.behaviour import classify
from analysis.stats import means
from analysis.stats.intervals import proportion
from analysis.stats.result import Estimate

SCORES = ("follow_score", "score_with_intent", "counter_score")
SHARES = ("strong_intent", "countered")
MEASURES = ("intent_trials", *SHARES, *SCORES, "intent_regret")


def with_intent(trials: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """The trials that have both an intent and a choice, with what follows from the two and from the rule.

    `better` is what the block's rewards favour: the weak or strong word, or to switch from the mark or stay.
    """
    trials = trials.dropna(subset=["intent", "choice"])
    rules = rules_of(trials, dataset.participants, dataset.schedules)
    rt = trials["rt_ms"].where(is_timed(trials))
    in_block = trials.groupby(["participant", "block"], dropna=False)["trial"]
    by_word, by_mark, contrary = rules["by_word"], rules["by_mark"], rules["contrary_wins"]
    kinds = {"weak": by_word & contrary, "strong": by_word, "switch": by_mark & contrary, "stay": by_mark}
    return trials.assign(
        countered=(trials["intent"] != trials["choice"]).astype("int"),
        strong_intent=intent_was_strong(trials).astype("int"),
        rt=rt,
        after_intent_rt=rt - trials["intent_rt_ms"],
        better=np.select(list(kinds.values()), list(kinds), "unknown"),
        later_half=in_block.cumcount() >= in_block.transform("size") // 2,
    )


def unpaid_marks(trials: pd.DataFrame) -> pd.DataFrame:
    """Where the mark decides the reward it can be a move in the game, and so is no report of an impulse."""
    return trials[~trials["better"].isin(("switch", "stay"))]


@dataclass(frozen=True)
class Intent:
    """`trials` are the analysed participants' trials with an intent. `conditions` are those that have any."""

    trials: pd.DataFrame
    conditions: list[str]

    @cached_property
    def reports(self) -> pd.DataFrame:
        """The trials on which the mark had no bearing on the reward."""
        return unpaid_marks(self.trials)

    @property
    def by_mark(self) -> bool:
        """Whether any mark decided a reward."""
        return len(self.reports) < len(self.trials)

    @property
    def switching_is_accuracy(self) -> bool:
        return bool((self.trials["better"] == "switch").all())

    @property
    def rule_changes(self) -> bool:
        """Whether anyone marked their intent under more than one rule."""
        return bool(self.trials.groupby("participant")["better"].nunique().max() > 1)

    @cached_property
    def reporting(self) -> list[str]:
        """The conditions that have `reports`."""
        return [name for name in self.conditions if name in set(self.reports["condition"].unique())]

    @cached_property
    def people(self) -> pd.DataFrame:
        """One row per participant who marked an intent. Strong intents and scores count their `reports`."""
        by_person, reports = self.trials.groupby("participant"), self.reports
        following = (reports["correct"] != reports["countered"]).astype("int")
        per_trial = {
            "follow_score": following,
            "score_with_intent": reports["correct"],
            "counter_score": 1 - following,
            "intent_regret": following.where(reports["better"] == "strong", 1 - following)
            - reports["correct"],
        }
        return pd.DataFrame(
            {
                "condition": by_person["condition"].first(),
                "intent_trials": by_person.size(),
                "strong_intent": reports.groupby("participant")["strong_intent"].mean(),
                "countered": by_person["countered"].mean(),
                **pd.DataFrame(per_trial).groupby(reports["participant"]).sum(),
                "behaviour": classify(self.trials),
            }
        )

    @cached_property
    def items(self) -> pd.DataFrame:
        """How often each cue's intent was the strong word, rarest first. A person meets each cue once."""
        rows = []
        for cue, strong in self.reports.groupby("cue")["strong_intent"]:
            share = proportion(int(strong.sum()), len(strong))
            rows.append((cue, len(strong), share.value, share.low, share.high))
        table = pd.DataFrame(rows, columns=["cue", "n", "strong_intent", "low", "high"])
        return table.sort_values(["strong_intent", "cue"], ignore_index=True)

    def estimate(self, measure: str, condition: str | None = None) -> Estimate:
        """The mean of one of `MEASURES` over participants, in one condition or in all."""
        people = self.people if condition is None else self.people[self.people["condition"] == condition]
        most = 1 if measure in SHARES else self.people["intent_trials"].max()
        return mean_over_people(people[measure], most)

    def as_json(self) -> dict[str, Any]:
        def averages(condition: str | None) -> dict[str, Any]:
            estimates = {measure: self.estimate(measure, condition) for measure in MEASURES}
            return {
                measure: {"value": mean.value} | ({"low": mean.low, "high": mean.high} if mean.known else {})
                for measure, mean in estimates.items()
                if not np.isnan(mean.value)
            }

        return {
            "n": len(self.people),
            "means": averages(None),
            "conditions": {name: averages(name) for name in self.conditions},
            "items": self.items.to_dict("records"),
        }


def mean_over_people(values: pd.Series, most: float = 1) -> Estimate:
    """With a t interval, kept within what the measure allows. `most` is its largest value: 1 for a share."""
    least = -most if values.name == "intent_regret" else 0
    if values.isna().all():
        return Estimate(str(values.name), np.nan, np.nan, np.nan)
    return means.mean(str(values.name), values.dropna().to_numpy(float)).within(least, most)
