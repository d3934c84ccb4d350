"""Each participant's strategy as their choices show it, for comparison with what they wrote."""

import pandas as pd
from scipy.stats import binom

from analysis.stats.result import ALPHA

# Each behaviour with the written codes that describe it. The code counter_intent covers choosing the weaker
# associate. Guessing, and a rule that ignores intent, leave the same trace.
WRITTEN = {
    "counter_intent": ("counter_intent",),
    "weak_word": ("counter_intent",),
    "intent": ("intent",),
    "unclear": ("guessing", "other"),
}
BEHAVIOURS = tuple(WRITTEN)
# With fewer trials, not even a perfect run differs significantly from chance.
MIN_TRIALS = 6


def classify(trials: pd.DataFrame) -> pd.Series:
    """By participant, from the later half of their trials under the last rule that they met.

    A written code also names the last strategy.
    """
    trials = trials[trials["better"] == trials.groupby("participant")["better"].transform("last")]
    by_person = trials.groupby("participant")
    later = trials[by_person.cumcount() >= by_person["trial"].transform("size") // 2].groupby("participant")
    n, countered = later.size(), later["countered"].sum()

    def mostly(count: pd.Series) -> pd.Series:
        """Whether a two-sided exact binomial test puts the count above half."""
        return pd.Series(binom.sf(count - 1, n, 0.5) < ALPHA / 2, index=n.index)

    behaviour = pd.Series("unclear", index=n.index).case_when(
        [
            (mostly(countered), "counter_intent"),
            # Someone who marks the weak word twice must not pass for a follower of their impulse.
            (mostly(later["chose_weak"].sum()), "weak_word"),
            (mostly(n - countered), "intent"),
        ]
    )
    return behaviour.where(n >= MIN_TRIALS)


def comparable(behaviour: pd.Series, written: pd.Series) -> pd.DataFrame:
    """Those who have both, with each put into the three classes that both can express."""
    class_of = {code: codes[0] for codes in WRITTEN.values() for code in codes}
    shown = behaviour.map({name: codes[0] for name, codes in WRITTEN.items()})
    return pd.DataFrame({"behaviour": shown, "written": written.map(class_of)}).dropna()
