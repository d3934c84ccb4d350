"""Whether those who learnt the task act on their own intent, or on which word is the weak one.

Where the weak word is the better one, countering and choosing the weak word both succeed after a strong
mark. After a weak mark they part: countering takes the strong word. Where the strong word is better, the
same holds of following one's mark and choosing the strong word. So under both rules the word account
predicts the better word throughout, and the intent account only after a strong mark.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import pandas as pd
from scipy.stats import binom, binomtest

from analysis.findings.basis import based
from analysis.findings.intent.measures import Intent, mean_over_people
from analysis.stats import means
from analysis.stats.result import ALPHA, Estimate, NotComputable, Outcome, Result, attempt
from stimuli.plan.ids import TestId

# The id of the test, by the better word.
IDS = {"weak": TestId("account"), "strong": TestId("reversed_account")}
# If all of fewer people chose alike, that could still be chance.
MIN_PEOPLE = 6

Verdict = Literal["intent", "word", "undecided"]


@dataclass(frozen=True)
class Accounts:
    """`trials` have an intent, lie in the later half of their block, and reward the `better` word more."""

    better: str
    trials: pd.DataFrame
    conditions: list[str]

    @property
    def id(self) -> TestId:
        return IDS[self.better]

    @cached_property
    def people(self) -> pd.DataFrame:
        """`lapses` is the share of trials that fit neither account, among those on which the two agree.

        `word` is the share that fit the word account, among the `parting` trials.
        """
        trials = self.trials
        agreeing, parting = (
            trials["correct"].where(trials["strong_intent"] == mark).groupby(trials["participant"])
            for mark in (1, 0)
        )
        return pd.DataFrame(
            {
                "condition": trials.groupby("participant")["condition"].first(),
                "learnt": binom.sf(agreeing.sum() - 1, agreeing.count(), 0.5) < ALPHA,
                "lapses": 1 - agreeing.mean(),
                "parting": parting.count(),
                "word": parting.mean(),
            }
        )

    @cached_property
    def telling(self) -> pd.DataFrame:
        """Those who guess, or cling to the losing policy, use neither account and say nothing of them."""
        return self.people[self.people["learnt"] & (self.people["parting"] > 0)]

    @cached_property
    def test(self) -> Outcome:
        """The word account's share against half."""
        if len(self.telling) < MIN_PEOPLE:
            return NotComputable(f"fewer than {MIN_PEOPLE} participants have trials that part the accounts")
        outcome = attempt(means.one_sample, {"whole": self.telling["word"].to_numpy()}, 0.5)
        if isinstance(outcome, Result) and outcome.estimate:
            outcome = replace(outcome, estimate=outcome.estimate.within(-0.5, 0.5))
        return based(outcome, "one_sample", self.telling["condition"].value_counts().to_dict())

    @cached_property
    def share(self) -> Estimate:
        """The word account's."""
        return mean_share(self.telling["word"])

    @property
    def margin(self) -> float:
        """How far from half the lapses could move that share, if all fell to one account's side."""
        return float(self.telling["lapses"].mean()) / 2

    @property
    def verdict(self) -> Verdict:
        if len(self.telling) < MIN_PEOPLE:
            return "undecided"
        if self.share.low > 0.5 + self.margin:
            return "word"
        return "intent" if self.share.high < 0.5 - self.margin else "undecided"

    def as_json(self) -> dict[str, Any]:
        counts = {"asked": len(self.people), "learnt": int(self.people["learnt"].sum())}
        found = {"verdict": self.verdict, "test": self.id, **counts, "n": len(self.telling)}
        if self.telling.empty:
            return found
        shares = {"word": self.share.value, "lapses": 2 * self.margin}
        return found | {"trials": int(self.telling["parting"].sum()), **shares}


def mean_share(shares: pd.Series) -> Estimate:
    """Where all have the same share, t gives no interval. An exact one bounds how many may differ."""
    mean = mean_over_people(shares)
    if mean.known or shares.empty:
        return mean
    alike = binomtest(len(shares), len(shares)).proportion_ci(method="exact").low
    return replace(mean, low=alike * mean.value, high=alike * mean.value + 1 - alike)


def compare_accounts(intent: Intent | None) -> dict[str, Accounts]:
    """By the better word, for each rule under which intent was measured and the word decides the reward."""
    if not intent:
        return {}
    trials = intent.trials[intent.trials["later_half"]]
    return {
        better: Accounts(better, own, [name for name in intent.conditions if name in set(own["condition"])])
        for better in IDS
        if len(own := trials[trials["better"] == better])
    }
