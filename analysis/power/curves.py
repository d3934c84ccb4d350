"""The power of Student's t on two equal groups, in a Holm family."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from analysis.stats.power import power_to_find

MAX_PER_GROUP = 100_000
SEED = 2018
STUDIES = 100_000
SIMULATED_TESTS = 300_000  # for each group size; a large family gets fewer studies


class HolmCurves:
    """Each comparison's power when all of them are adjusted together.

    The comparisons share groups, so no formula gives this. Only the share of results that the correction
    takes away is simulated, which leaves much less noise than simulating the power itself.
    """

    def __init__(self, d: np.ndarray, pairs: list[tuple[int, int]], alpha: float) -> None:
        self.d, self.alpha = d, alpha
        self.sizes = np.unique(np.geomspace(2, MAX_PER_GROUP, 60).round())
        losses = np.array([_loss(d, np.array(pairs), n, alpha) for n in self.sizes])
        # Holm's power lies between Bonferroni's and the unadjusted one. Its place there changes slowly
        # with the size, so it interpolates well.
        self.shares = (losses / _bonferroni_loss(d, self.sizes[:, None], alpha).clip(1e-12)).clip(0, 1)

    def power(self, index: int, n: ArrayLike) -> np.ndarray:
        alone = power_to_find(self.d[index], n, self.alpha)
        bonferroni = power_to_find(self.d[index], n, self.alpha / len(self.d))
        return alone - np.interp(np.asarray(n), self.sizes, self.shares[:, index]) * (alone - bonferroni)


def _bonferroni_loss(d: np.ndarray, n: ArrayLike, alpha: float) -> np.ndarray:
    return power_to_find(d, n, alpha) - power_to_find(d, n, alpha / len(d))


def _loss(d: np.ndarray, pairs: np.ndarray, n: float, alpha: float) -> np.ndarray:
    """For each comparison, the share of studies in which it is significant alone but not after Holm."""
    if _bonferroni_loss(d, n, alpha).max() < 1e-4:
        return np.zeros(len(d))
    # A normal group's mean and variance are all that t needs. One seed for every size keeps curves smooth.
    rng = np.random.default_rng(SEED)
    shape = (pairs.max() + 1, min(STUDIES, SIMULATED_TESTS // len(d)))
    means, variances = rng.standard_normal(shape) / np.sqrt(n), rng.chisquare(n - 1, shape) / (n - 1)
    a, b = pairs.T
    t = (d[:, None] + means[a] - means[b]) / np.sqrt((variances[a] + variances[b]) / n)
    critical = special.stdtrit(2 * n - 2, 1 - alpha / np.arange(len(d), 0, -1) / 2)
    # Holm goes down the tests from the largest t, and stops at the first that falls short.
    ranked = np.sort(np.abs(t), axis=0)[::-1]
    stop = np.where(ranked <= critical[:, None], ranked, 0).max(axis=0)
    alone = np.where(d[:, None] < 0, -t, t) > critical[-1]
    return (alone & (np.abs(t) <= stop)).mean(axis=1)
