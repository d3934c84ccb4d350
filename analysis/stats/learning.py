"""The trial-level logistic model of learning: condition × trial, clustered by participant.

Each condition has its own intercept and slope, so fitting conditions one by one gives the full model's
coefficients, with degrees of freedom from each condition's own participants.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from statsmodels.discrete.discrete_model import Logit

from analysis.stats.means import Coefficient, welch_anova
from analysis.stats.result import Estimate, NotComputable, Result

STEP = 10  # slopes are per this many trials
MIN_CLUSTERS = 3


@dataclass(frozen=True)
class Curve:
    """The log odds of a correct answer in mid-quiz, and their change per STEP trials."""

    level: Coefficient
    slope: Coefficient
    n: int


def fit_curve(trials: pd.DataFrame, middle: float) -> Curve:
    clusters, people = trials["participant"].factorize()
    if len(people) < MIN_CLUSTERS:
        raise NotComputable(f"the condition has fewer than {MIN_CLUSTERS} participants with data")
    require_overlap(trials)
    correct, trial = trials["correct"].to_numpy(), trials["trial"].to_numpy()
    predictors = np.column_stack([np.ones(len(trial)), (trial - middle) / STEP])
    fit = Logit(correct, predictors).fit(
        disp=False, maxiter=100, cov_type="cluster", cov_kwds={"groups": clusters}
    )
    variances = np.diag(fit.cov_params())
    if variances.min() < 1e-12:
        raise NotComputable("the participants' answers do not differ enough")
    level, slope = (
        Coefficient(*estimate, len(people) - 1) for estimate in zip(fit.params, variances, strict=True)
    )
    return Curve(level, slope, len(people))


def require_overlap(trials: pd.DataFrame) -> None:
    """With the trial as predictor, the likelihood has a maximum exactly when the two outcomes overlap."""
    right, wrong = (trials["trial"].to_numpy()[trials["correct"].to_numpy() == score] for score in (1, 0))
    if not (len(right) and len(wrong) and right.min() < wrong.max() and wrong.min() < right.max()):
        raise NotComputable("the answers are all alike, or the trial number alone predicts them")


def trend(curve: Curve) -> Result:
    result = curve.slope.against_zero(curve.n, "log_odds")
    assert result.estimate
    odds = np.exp([result.estimate.value, result.estimate.low, result.estimate.high])
    if not np.isfinite(odds).all():
        raise NotComputable("the trial number predicts the answers almost perfectly")
    return replace(result, effect=Estimate("odds_ratio", *odds.tolist()))


def levels_differ(curves: Sequence[Curve]) -> Result:
    return welch_anova([curve.level for curve in curves], sum(curve.n for curve in curves))


def slopes_differ(curves: Sequence[Curve]) -> Result:
    return welch_anova([curve.slope for curve in curves], sum(curve.n for curve in curves))
