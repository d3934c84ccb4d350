"""Tests on a table of counts."""

import numpy as np
import pandas as pd
from scipy import stats

from analysis.stats.intervals import cramers_v
from analysis.stats.means import require_two_groups
from analysis.stats.result import NotComputable, Result

SMALL_EXPECTED = 5
RESAMPLES = 19_999
SEED = 2018


def chi_square(table: pd.DataFrame, if_one_column: str = "everyone is in the same category") -> Result:
    """Pearson's test, without continuity correction, on the rows and columns that hold anyone."""
    counts = table.loc[table.any(axis=1), table.any(axis=0)].to_numpy()
    require_two_groups(counts.sum(axis=1).tolist())
    if counts.shape[1] < 2:
        raise NotComputable(if_one_column)
    test = stats.chi2_contingency(counts, correction=False)
    chi2, df, n = float(test.statistic), int(test.dof), int(counts.sum())
    expected = test.expected_freq
    simulated = _mid_p(counts, expected, chi2) if expected.min() < SMALL_EXPECTED else None
    effect = cramers_v(chi2, df, n, counts.shape)
    return Result("chi2", chi2, (df,), float(test.pvalue), n, effect, p_monte_carlo=simulated)


def _mid_p(counts: np.ndarray, expected: np.ndarray, chi2: float) -> float:
    """Among random tables with these margins, the share that are more extreme, plus half of those that tie.

    Small counts allow few tables. Counting their ties in full would leave the test far below its level.
    """
    tables = stats.random_table(counts.sum(axis=1), counts.sum(axis=0), seed=SEED).rvs(RESAMPLES)
    drawn = np.append(((tables - expected) ** 2 / expected).sum(axis=(1, 2)), chi2)
    return float(np.where(np.isclose(drawn, chi2, rtol=1e-9), 0.5, drawn > chi2).mean())
