"""How far two sets of codes agree."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri


@dataclass(frozen=True)
class Agreement:
    """Cohen's kappa with its 95% interval, and the share of the `n` texts that got the same code."""

    kappa: float
    low: float
    high: float
    n: int
    share: float


def kappa(a: pd.Series, b: pd.Series) -> Agreement | None:
    """Agreement on the rows where both have a code. None unless those rows hold two different codes."""
    from statsmodels.stats.inter_rater import cohens_kappa

    pairs = pd.DataFrame({"a": a, "b": b}).dropna().astype(str)
    codes = np.unique(pairs)
    if len(codes) < 2:
        return None
    counts = pd.crosstab(pairs["a"], pairs["b"]).reindex(index=codes, columns=codes, fill_value=0)
    # The variance is zero at perfect agreement, where an interval would claim certainty.
    with np.errstate(invalid="ignore", divide="ignore"):
        result = cohens_kappa(counts.to_numpy())
    margin = ndtri(0.975) * np.sqrt(result.var_kappa) if result.var_kappa > 1e-12 else np.nan
    low, high = np.clip([result.kappa - margin, result.kappa + margin], -1, 1)
    share = (pairs["a"] == pairs["b"]).mean()
    return Agreement(float(result.kappa), float(low), float(high), len(pairs), float(share))
