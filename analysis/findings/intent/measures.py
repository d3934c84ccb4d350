"""What reported intent shows about each trial, participant and item."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from analysis.dataset.trials import intent_was_strong, is_timed
from analysis.findings.intent.behaviour import classify
from analysis.stats import means
from analysis.stats.intervals import proportion
from analysis.stats.result import Estimate

SCORES = ("follow_score", "score_with_intent", "counter_score")
SHARES = ("strong_intent", "countered")
MEASURES = ("intent_trials", *SHARES, *SCORES, "intent_regret")


def with_intent(trials: pd.DataFrame) -> pd.DataFrame:
    """The trials that have both an intent and a choice, with what follows from the two."""
    trials = trials.dropna(subset=["intent", "choice"])
    rt = trials["rt_ms"].where(is_timed(trials))
    return trials.assign(
        countered=(trials["intent"] != trials["choice"]).astype("int"),
        strong_intent=intent_was_strong(trials).astype("int"),
        rt=rt,
        after_intent_rt=rt - trials["intent_rt_ms"],
    )


@dataclass(frozen=True)
class Intent:
    """`trials` are the analysed participants' trials with an intent. `conditions` are those that have any."""

    trials: pd.DataFrame
    conditions: list[str]

    @cached_property
    def people(self) -> pd.DataFrame:
        """One row per participant who reported an intent. Scores count their trials that have one."""
        by_person = self.trials.groupby("participant")
        n, strong, score = by_person.size(), by_person["strong_intent"].sum(), by_person["correct"].sum()
        return pd.DataFrame(
            {
                "condition": by_person["condition"].first(),
                "intent_trials": n,
                "strong_intent": strong / n,
                "countered": by_person["countered"].mean(),
                "follow_score": n - strong,
                "score_with_intent": score,
                "counter_score": strong,
                "intent_regret": strong - score,
                "behaviour": classify(self.trials),
            }
        )

    @cached_property
    def items(self) -> pd.DataFrame:
        """How often each cue's intent was the strong word, rarest first. A person meets each cue once."""
        rows = []
        for cue, strong in self.trials.groupby("cue")["strong_intent"]:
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
    return means.mean(str(values.name), values.to_numpy(float)).within(least, most)
