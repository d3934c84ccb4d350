"""How often the mixed model rejects when a hint helps with some items and harms as much with others.

python -m tests.benchmarks.mixed [--studies 2000] [--group 30] [--trials 30] [--spread 0.4]
"""

import argparse
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import expit
from scipy.stats import ttest_ind

from analysis.stats.mixed import fit_mixed
from analysis.stats.result import ALPHA, NotComputable, holm
from tests.benchmarks.calibration import show

CONDITIONS = ["a", "b", "c"]


def simulate_items(seed, group=30, trials=30, spread=0.4, effects=(0, 0, 0)):
    """Each study draws its own items. `spread` is the SD of a condition's effect over items, in log odds."""
    rng = np.random.default_rng(seed)
    condition = np.repeat(np.arange(3), group)[:, None]
    trial = np.tile(np.arange(1, trials + 1), (len(condition), 1))
    cue = rng.permuted(trial - 1, axis=1)
    level, slope = rng.normal(0, 0.6, condition.shape), rng.normal(0.1, 0.15, condition.shape)
    item = rng.normal(0, 0.3, trials) + rng.normal(np.array(effects)[:, None], spread, (3, trials))
    log_odds = level + slope * (trial - (trials + 1) / 2) / 10 + item[condition, cue]
    return pd.DataFrame(
        {
            "participant": np.arange(len(condition)).repeat(trials),
            "condition": np.array(CONDITIONS)[condition].repeat(trials),
            "trial": trial.ravel(),
            "cue": cue.ravel(),
            "correct": (rng.random(trial.shape) < expit(log_odds)).astype(int).ravel(),
        }
    )


def rejections(seed, **study):
    trials = simulate_items(seed, **study)
    scores = trials.groupby(["condition", "participant"])["correct"].sum()
    by_people = {"t test on people alone, a-b": ttest_ind(scores["a"], scores["b"]).pvalue < ALPHA}
    try:
        model = fit_mixed(trials, CONDITIONS, (1 + trials["trial"].max()) / 2)
    except NotComputable:
        return by_people
    tests = holm({f"mixed:{a}-{b}": model.difference(a, b) for a, b in combinations(CONDITIONS, 2)})
    family = {"the mixed family": any(test.significant for test in tests.values())}
    return {id: test.p < ALPHA for id, test in tests.items()} | family | by_people


def main(studies=2000, **study):
    show(rejections(seed, **study) for seed in range(studies))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"studies": 2000, "group": 30, "trials": 30, "spread": 0.4}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    main(**vars(parser.parse_args()))
