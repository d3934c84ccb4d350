"""How often the test of attrition rejects when all conditions lose people at the same rate.

python -m tests.benchmarks.attrition
"""

from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import binom

from analysis.stats.counts import chi_square
from analysis.stats.result import attempt, direction

GROUPS = ((60, 60, 60), (55, 60, 65), (30, 60, 90), (20, 20, 20), (60, 60))
DROPOUT_RATES = (0.02, 0.04, 0.08, 0.15, 0.3)
NEGLIGIBLE = 1e-6


def levels(sizes, dropout_rates):
    """For each rate, the summed probability of the tables on which the test rejects."""
    lost = np.array(list(product(*(range(size + 1) for size in sizes))))
    chances = np.column_stack([binom.pmf(lost, sizes, rate).prod(axis=1) for rate in dropout_rates])
    likely = chances.max(axis=1) > NEGLIGIBLE
    tables = (pd.DataFrame({"lost": each, "kept": sizes - each}) for each in lost[likely])
    return np.array([direction(attempt(chi_square, table)) for table in tables]) @ chances[likely]


if __name__ == "__main__":
    print(f"{'dropout rate':14}", *(f"{rate:6.0%}" for rate in DROPOUT_RATES))
    for sizes in GROUPS:
        print(f"{sizes!s:14}", *(f"{level:6.1%}" for level in levels(sizes, DROPOUT_RATES)), flush=True)
