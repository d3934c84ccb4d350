"""A slope within participants: least squares with fixed effects, and errors clustered by participant.

In R: sandwich::vcovCL(lm(y ~ x + participant + ...), ~participant, type = "HC1"), with n − 1 df.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import lsqr
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.sandwich_covariance import cov_cluster

from analysis.stats.means import Coefficient
from analysis.stats.result import NotComputable, Result

MIN_PEOPLE = 5
NOISE = 1e-5  # what the solver may leave of a value that the intercepts explain in full


def within_slope(trials: pd.DataFrame, y: str, x: str, controls: Sequence[str], if_tied: str) -> Result:
    """The change in `y` per unit of `x`, with an intercept for each participant and each level of `controls`.

    `if_tied` is the reason to give where those intercepts leave nothing of `x`.
    """
    who, ys, xs = trials["participant"].factorize()[0], trials[y].to_numpy(float), trials[x].to_numpy(float)
    used = ~np.isnan(ys)
    by_person = pd.Series(xs[used]).groupby(who[used])
    used[used] = by_person.transform("min").to_numpy() < by_person.transform("max").to_numpy()
    person, people = pd.factorize(who[used])
    n = len(people)
    if n < MIN_PEOPLE:
        raise NotComputable(f"fewer than {MIN_PEOPLE} participants have trials to compare")
    levels = [trials[name].array[used].factorize(use_na_sentinel=False)[0] for name in controls]
    # The intercepts are taken out first (Frisch, Waugh and Lovell). As columns of statsmodels' dense matrix,
    # they make its time grow with the cube of the participants.
    intercepts = _indicators([person, *levels])
    x_left, y_left = (_unexplained(values[used], intercepts) for values in (xs, ys))
    if np.allclose(x_left, 0, atol=NOISE):
        raise NotComputable(if_tied)
    fit = OLS(y_left, x_left).fit()
    if np.allclose(fit.resid, 0, atol=NOISE):
        raise NotComputable("the values do not vary within participants")

    shares = np.bincount(person, x_left**2) / (x_left @ x_left)
    df_resid = len(person) - 1 - _rank([person, *levels])
    # A slope that rests mostly on one person leaves them no residual, and so would seem certain.
    if shares @ shares > 1 / 2 or df_resid < 1:
        raise NotComputable("too few participants have trials to compare")
    hc1 = n / (n - 1) * (len(person) - 1) / df_resid
    variance = hc1 * cov_cluster(fit, person, use_correction=False).item()
    result = Coefficient(fit.params[0], variance, n - 1).against_zero(n)
    return replace(result, effect=result.estimate)


def _indicators(factors: list[np.ndarray]) -> sparse.csr_array:
    """A column for each level of each factor, of unit length so that the solver converges in a few steps."""
    starts = np.cumsum([0, *(codes.max() + 1 for codes in factors[:-1])])
    columns = (np.column_stack(factors) + starts).ravel()
    rows = np.arange(0, len(columns) + 1, len(factors))
    return sparse.csr_array(((np.bincount(columns) ** -0.5)[columns], columns, rows))


def _rank(factors: list[np.ndarray]) -> int:
    """The intercepts that are free. Two factors lose one for each set of levels that occur only together."""
    links = (_indicators(list(pair)) for pair in pairwise(factors))
    lost = sum(connected_components(link.T @ link, return_labels=False) for link in links)
    return sum(codes.max() + 1 for codes in factors) - lost


def _unexplained(values: np.ndarray, intercepts: sparse.csr_array) -> np.ndarray:
    return values - intercepts @ lsqr(intercepts, values, atol=1e-12, btol=1e-12)[0]
