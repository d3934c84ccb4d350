"""How an outcome goes with a score, within groups. The errors (HC3) allow its variance to differ.

In R: car::linearHypothesis(lm(y ~ group * x), ..., white.adjust = "hc3").
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.linalg import block_diag
from statsmodels.regression.linear_model import OLS, RegressionResults

from analysis.stats.means import NO_VARIATION, Coefficient, f_result, is_constant
from analysis.stats.result import NotComputable, Result

# Each group's scores and outcomes.
Points = Mapping[str, tuple[np.ndarray, np.ndarray]]

MIN_PEOPLE = 5
TOO_FEW = f"a slope takes {MIN_PEOPLE} participants with a score, and scores that vary"


def has_slope(scores: np.ndarray) -> bool:
    """A slope that hangs on one person would leave them no residual, and so have no standard error."""
    return len(scores) >= MIN_PEOPLE and np.unique(scores, return_counts=True)[1].max() < len(scores) - 1


def common_slope(groups: Points) -> Result:
    """One slope for all groups, each of which `has_slope` and gets its own intercept."""
    if not groups:
        raise NotComputable(TOO_FEW)
    fit = _fit(groups, np.concatenate([x - x.mean() for x, _ in groups.values()]))
    result = Coefficient(fit.params[-1], fit.bse[-1] ** 2, fit.df_resid).against_zero(int(fit.nobs))
    return replace(result, effect=result.estimate)


def slopes_differ(groups: Points) -> Result:
    """Wald's test of the interaction of group and score."""
    if (count := len(groups)) < 2:
        raise NotComputable(TOO_FEW)
    if sum(is_constant(y) for _, y in groups.values()) > 1:
        raise NotComputable(NO_VARIATION)
    fit = _fit(groups, block_diag(*((x - x.mean())[:, None] for x, _ in groups.values())))
    test = fit.f_test(np.diff(np.eye(2 * count)[count:], axis=0))
    return f_result(test.fvalue, count - 1, fit.df_resid, int(fit.nobs))


def _fit(groups: Points, slopes: np.ndarray) -> RegressionResults:
    outcome = np.concatenate([y for _, y in groups.values()])
    intercepts = block_diag(*(np.ones((len(y), 1)) for _, y in groups.values()))
    fit = OLS(outcome, np.column_stack([intercepts, slopes])).fit(cov_type="HC3", use_t=True)
    if is_constant(fit.resid + outcome.mean()):
        raise NotComputable(NO_VARIATION)
    return fit
