"""How far two sets of codes agree."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from statsmodels.stats.inter_rater import cohens_kappa


@dataclass(frozen=True)
class Agreement:
    """Cohen's kappa with its 95% interval, and the share of the `n` rows that got the same code."""

    kappa: float
    low: float
    high: float
    n: int
    share: float


def kappa(a: pd.Series | np.ndarray, b: pd.Series | np.ndarray) -> Agreement | None:
    """Agreement on the rows where both have a code. None unless those rows hold two different codes."""
    pairs = pd.DataFrame({"a": a, "b": b}).dropna()
    numbers, codes = pd.factorize(pairs.to_numpy().ravel())
    if len(codes) < 2:
        return None
    counts = np.zeros((len(codes), len(codes)))
    np.add.at(counts, (numbers[::2], numbers[1::2]), 1)
    # The variance is zero at perfect agreement, where an interval would claim certainty.
    with np.errstate(invalid="ignore", divide="ignore"):
        result = cohens_kappa(counts)
    limits = (result.kappa_low, result.kappa_upp) if result.var_kappa > 1e-12 else (np.nan, np.nan)
    low, high = np.clip(limits, -1, 1).tolist()
    return Agreement(float(result.kappa), low, high, len(pairs), float(counts.trace() / len(pairs)))
