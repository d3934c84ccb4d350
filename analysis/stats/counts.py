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
    simulated = None
    if test.expected_freq.min() < SMALL_EXPECTED:
        method = stats.MonteCarloMethod(n_resamples=RESAMPLES, rng=np.random.default_rng(SEED))
        simulated = float(stats.chi2_contingency(counts, correction=False, method=method).pvalue)
    effect = cramers_v(chi2, df, n, counts.shape)
    return Result("chi2", chi2, (df,), float(test.pvalue), n, effect, p_monte_carlo=simulated)
