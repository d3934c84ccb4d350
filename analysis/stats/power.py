"""The power of a t test on groups of equal size. `n` is the size of each of its one or two `groups`."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special
from scipy.optimize import brentq

from analysis.stats.result import ALPHA


def share_below(t: ArrayLike, df: ArrayLike, shift: ArrayLike) -> np.ndarray:
    """The noncentral t distribution function."""
    share = special.nctdtr(df, shift, t)
    return np.where(np.isnan(share), np.greater(t, shift), share)  # SciPy gives NaN far out in the tails


def power_to_find(d: ArrayLike, n: ArrayLike, alpha: float, sides: int = 2, groups: int = 2) -> np.ndarray:
    """The chance of a significant test in the effect's own direction, as in R's power.t.test."""
    df, shift = _df_and_shift(d, n, groups)
    return 1 - share_below(special.stdtrit(df, 1 - alpha / sides), df, shift)


def power_to_rule_out(
    d: ArrayLike, n: ArrayLike, alpha: float, sides: int = 2, groups: int = 2
) -> np.ndarray:
    """The chance of rejecting an effect as large as `d`, on one side or on both, when there is none."""
    df, shift = _df_and_shift(d, n, groups)
    critical = special.nctdtrit(df, shift, alpha)
    below = special.stdtr(df, np.where(np.isnan(critical), shift, critical))
    return below if sides == 1 else np.maximum(2 * below - 1, 0)


def d33(n: int) -> float:
    """The effect that a two-sided test on two groups finds one time in three (Simonsohn, 2015)."""

    def power(d: float) -> float:
        df, shift = _df_and_shift(d, n, 2)
        wrong_way = share_below(special.stdtrit(df, ALPHA / 2), df, shift)
        return float(power_to_find(d, n, ALPHA) + wrong_way)

    return brentq(lambda d: power(d) - 1 / 3, 0, 10)


def _df_and_shift(d: ArrayLike, n: ArrayLike, groups: int) -> tuple[np.ndarray, np.ndarray]:
    size = np.asarray(n)
    return groups * (size - 1), np.abs(d) * np.sqrt(size / groups)
