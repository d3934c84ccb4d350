"""Estimates and effect sizes with 95% intervals. Effect sizes invert their noncentral distribution."""

from collections.abc import Callable
from math import nan, sqrt

import numpy as np
from numpy.typing import ArrayLike
from scipy import special
from scipy.optimize import brentq
from statsmodels.stats.proportion import proportion_confint

from analysis.stats.result import ALPHA, Estimate


def t_margin(error: ArrayLike, df: ArrayLike) -> np.ndarray:
    """Half the width of the interval around an estimate with this standard error."""
    return special.stdtrit(df, 1 - ALPHA / 2) * np.asarray(error)


def t_interval(name: str, value: float, error: float, df: float) -> Estimate:
    margin = float(t_margin(error, df))
    return Estimate(name, float(value), float(value - margin), float(value + margin))


def proportion(count: int, total: int) -> Estimate:
    low, high = proportion_confint(count, total, ALPHA, method="wilson")
    return Estimate("proportion", count / total, float(low), float(high))


def cohens_d(t: float, df: float, effective_n: float) -> Estimate:
    """`effective_n` is n for one sample, and n1 * n2 / (n1 + n2) for two."""
    spread = sqrt(1 + t**2 / (2 * df))
    limits = _noncentrality(lambda shift: special.nctdtr(df, shift, t), t, spread, floor=-np.inf)
    return Estimate("d", *(float(value / sqrt(effective_n)) for value in (t, *limits)))


def eta_squared(f: float, df1: float, df2: float, name: str = "eta_squared") -> Estimate:
    """Smithson's interval: each limit is λ / (λ + df1 + df2 + 1) for a noncentrality λ."""
    centre = f * df1
    spread = 1 + 2 * sqrt(centre) + centre * sqrt(2 / df2)
    limits = _noncentrality(lambda shift: special.ncfdtr(df1, df2, shift, f), centre, spread, floor=0)
    return _unless_zero(name, centre / (centre + df2), *(shift / (shift + df1 + df2 + 1) for shift in limits))


def cramers_v(chi2: float, df: int, n: int, shape: tuple[int, int]) -> Estimate:
    limits = _noncentrality(lambda shift: special.chndtr(chi2, df, shift), chi2, 1 + 2 * sqrt(chi2), floor=0)
    largest = n * (min(shape) - 1)
    return _unless_zero("cramers_v", *(min(1.0, sqrt(value / largest)) for value in (chi2, *limits)))


def _unless_zero(name: str, value: float, low: float, high: float) -> Estimate:
    """Past p = .975 both limits are zero. That would claim certainty, so there is no interval."""
    return Estimate(name, value, float(low), float(high)) if high else Estimate(name, value, nan, nan)


def _noncentrality(cdf: Callable[[float], float], centre: float, spread: float, floor: float) -> list[float]:
    """The noncentralities that put the observed statistic at the 97.5th and the 2.5th percentile."""

    def excess(shift: float, level: float) -> float:
        below = cdf(shift)
        # SciPy gives NaN far out in the tails.
        return (float(shift < centre) if np.isnan(below) else below) - level

    low, high = max(floor, centre - 8 * spread), centre + 8 * spread
    return [
        brentq(excess, low, high, args=(level,), xtol=1e-8) if excess(low, level) > 0 else low
        for level in (1 - ALPHA / 2, ALPHA / 2)
    ]
