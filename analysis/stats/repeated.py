"""Tests on repeated measures, by Welch and James's method as Johansen (1980) generalised it.

They assume neither sphericity nor equal variances. With two measures, the interaction is Welch's analysis
of variance on their difference. Each group is an array of participants by measures.
"""

import numpy as np
from scipy.linalg import block_diag

from analysis.stats.means import NO_VARIATION, Groups, f_result
from analysis.stats.result import NotComputable, Result


def within_effect(groups: Groups) -> Result:
    """Whether the measures differ, on average over the groups, each of which counts alike."""
    return _welch_james(groups, np.ones((1, len(groups))))


def interaction(groups: Groups) -> Result:
    """Whether the differences between the measures depend on the group."""
    if len(groups) < 2:
        raise NotComputable("fewer than two conditions have participants with data")
    return _welch_james(groups, _steps(len(groups)))


def _welch_james(groups: Groups, between: np.ndarray) -> Result:
    if not groups:
        raise NotComputable("no participant has data for it")
    for name, rows in groups.items():
        if len(rows) < rows.shape[1]:
            raise NotComputable(f"the {name} group has fewer participants with data than there are blocks")
    steps = [np.diff(rows, axis=1) for rows in groups.values()]
    width = steps[0].shape[1]
    contrasts = np.kron(between, np.eye(width))
    variance = block_diag(*(np.cov(rows, rowvar=False) / len(rows) for rows in steps))
    spread = contrasts @ variance @ contrasts.T
    if np.linalg.eigvalsh(spread).min() <= 1e-14 * max(1, *(np.abs(rows).max() ** 2 for rows in steps)):
        raise NotComputable(NO_VARIATION)
    weights = contrasts.T @ np.linalg.solve(spread, contrasts)
    centres = np.concatenate([rows.mean(axis=0) for rows in steps])

    # How much the estimated variances add to the statistic's own uncertainty.
    shares, doubt = variance @ weights, 0.0
    for start, rows in zip(range(0, len(centres), width), steps, strict=True):
        own = shares[start : start + width, start : start + width]
        doubt += (np.trace(own @ own) + np.trace(own) ** 2) / (2 * (len(rows) - 1))
    df = len(contrasts)
    f = centres @ weights @ centres / (df + 2 * doubt - 6 * doubt / (df + 2))
    return f_result(f, df, df * (df + 2) / (3 * doubt), sum(map(len, steps)))


def _steps(count: int) -> np.ndarray:
    return np.diff(np.eye(count), axis=0)
