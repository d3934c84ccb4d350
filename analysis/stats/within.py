"""A slope within participants: least squares with fixed effects, and errors clustered by participant."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import lsqr

from analysis.stats.means import Mean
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
    intercepts = _indicators([person, *levels])
    x_left, y_left = (_unexplained(values[used], intercepts) for values in (xs, ys))
    if np.allclose(x_left, 0, atol=NOISE):
        raise NotComputable(if_tied)
    information = np.bincount(person, x_left**2)
    slope = x_left @ y_left / information.sum()
    residuals = y_left - slope * x_left
    if np.allclose(residuals, 0, atol=NOISE):
        raise NotComputable("the values do not vary within participants")

    # Those with more to compare weigh more. That shrinks their residuals, and the effective sample.
    weight = information / information.sum()
    scores = np.bincount(person, x_left * residuals) / information.sum()
    free = len(person) - n
    spent = intercepts.shape[1] - n - len(controls)
    df = 1 / (weight @ weight) - 1
    if df < 1 or free <= spent:
        raise NotComputable("too few participants have trials to compare")
    variance = (scores**2 / (1 - weight)).sum() * free / (free - spent)
    result = Mean(slope, variance, round(df, 6)).against_zero(n)
    return replace(result, effect=result.estimate)


def _indicators(factors: list[np.ndarray]) -> sparse.csr_array:
    """A column for each level of each factor, of unit length so that the solver converges in a few steps."""
    starts = np.cumsum([0, *(codes.max() + 1 for codes in factors[:-1])])
    columns = (np.column_stack(factors) + starts).ravel()
    rows = np.arange(0, len(columns) + 1, len(factors))
    return sparse.csr_array(((np.bincount(columns) ** -0.5)[columns], columns, rows))


def _unexplained(values: np.ndarray, intercepts: sparse.csr_array) -> np.ndarray:
    return values - intercepts @ lsqr(intercepts, values, atol=1e-12, btol=1e-12)[0]
