"""Tests of one term in a linear model."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.linalg import orth
from statsmodels.regression.linear_model import OLS, RegressionResults

from analysis.stats import means
from analysis.stats.result import ALPHA, Estimate, NotComputable, Result, attempt


def interaction(values: pd.Series, factor: pd.Series, binary: pd.Series) -> Result:
    """The interaction term of a two-way ANOVA. Its Welch version compares the simple effects of `binary`."""
    cells = values.groupby([factor, binary])
    result = _added_term(
        values, [factor, binary], cells.ngroup(), "fewer than two conditions have both groups"
    )

    def welch() -> Result:
        differences = []
        for _, level in values.groupby(factor):
            groups = [group.to_numpy() for _, group in level.groupby(binary)]
            if len(groups) == 2:
                if min(map(len, groups)) < 2:
                    raise NotComputable("a cell has only one participant")
                differences.append(means.welch_difference(*groups))
        return means.welch_anova(differences, len(values))

    return replace(result, welch=attempt(welch))


def adjusted(values: pd.Series, factor: pd.Series, stratum: pd.Series) -> Result:
    """The effect of `factor` within strata: its term in a two-way ANOVA without interaction."""
    return _added_term(values, [stratum], factor, "no design has participants in more than one condition")


def adjusted_pair(values: pd.Series, is_first: pd.Series, stratum: pd.Series) -> Result:
    """`adjusted` for two groups, with the first one's mean minus the second's within strata."""
    result = adjusted(values, is_first, stratum)
    fit = OLS(values.to_numpy(float), np.column_stack([_full_rank([stratum]), is_first])).fit()
    return replace(result, estimate=_last_coefficient(fit))


def curve_slopes(curves: means.Groups) -> Result:
    """The dissertation's test of two mean cumulative curves. Not valid: their points are not independent."""
    a, b = (rows.mean(axis=0) for rows in means.require_two_each(curves))
    if len(a) < 3:
        raise NotComputable("there are fewer than three trials")
    trial, first = np.tile(np.arange(1, len(a) + 1), 2), np.repeat([1, 0], len(a))
    fit = OLS(
        np.concatenate([a, b]), np.column_stack([np.ones_like(trial), trial, first, trial * first])
    ).fit()
    if means.is_constant(fit.resid):
        raise NotComputable("both curves are exactly straight")
    slope, n = _last_coefficient(fit), sum(map(len, curves.values()))
    return Result(
        "t", float(fit.tvalues[-1]), (float(fit.df_resid),), float(fit.pvalues[-1]), n, slope, slope
    )


def _last_coefficient(fit: RegressionResults) -> Estimate:
    return Estimate("difference", float(fit.params[-1]), *fit.conf_int(ALPHA)[-1].tolist())


def _added_term(values: pd.Series, base: list[pd.Series], term: pd.Series, if_confounded: str) -> Result:
    if values.empty:
        raise NotComputable("no participant has data for it")
    smaller, larger = (
        OLS(values.to_numpy(float), _full_rank(factors), hasconst=True).fit()
        for factors in (base, [*base, term])
    )
    if smaller.df_resid == larger.df_resid:
        raise NotComputable(if_confounded)
    if larger.df_resid < 2:
        raise NotComputable("there are too few participants for the number of groups")
    if means.is_constant(larger.resid + values.mean()):
        raise NotComputable(means.NO_VARIATION)
    f, _, df = larger.compare_f_test(smaller)
    return means.f_result(f, df, larger.df_resid, len(values), "partial_eta_squared")


def _full_rank(factors: list[pd.Series]) -> np.ndarray:
    """A basis for the factors' indicator columns, which empty cells leave linearly dependent."""
    return orth(np.hstack([pd.get_dummies(factor).to_numpy(float) for factor in factors]), rcond=1e-9)
