"""How often each test rejects in simulated studies with no true effect.

python -m tests.benchmarks.calibration [--studies 2000] [--group 60 60 60]
"""

import argparse
from collections import defaultdict

import numpy as np

from analysis.stats.result import ALPHA, Result
from tests.analysis.simulated import findings_of, simulate

LOW, HIGH = 0.03, 0.065


def rejections(seed, group):
    """Whether each test rejected in one study. A Holm family rejects if any of its members does."""
    people, trials = simulate(n=group, seed=seed, lost=1 / 12)
    people["design"] = np.resize(["first", "second"], len(people))
    rejected = defaultdict(bool)
    for id, outcome in findings_of(people, trials).tests.items():
        if isinstance(outcome, Result):
            family, _, member = id.partition(":")
            rejected[f"{family}:*" if "hint" in member else id] |= outcome.significant
            if id == "published_slope:no_hint-weak_hint":
                rejected[f"{id} alone"] = outcome.p < ALPHA
    return rejected


def rates(studies):
    """Each test's share of rejections, with the number of studies in which it was computable."""
    outcomes = defaultdict(list)
    for study in studies:
        for name, rejected in study.items():
            outcomes[name].append(rejected)
    return {name: (np.mean(each), len(each)) for name, each in outcomes.items()}


def show(studies):
    for name, (rate, count) in rates(studies).items():
        print(f"{name:45} {rate:7.2%} of {count}{'' if LOW <= rate <= HIGH else '   outside 3% to 6.5%'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=2000)
    parser.add_argument("--group", type=int, nargs=3, default=[60, 60, 60], help="people in each condition")
    options = parser.parse_args()
    show(rejections(seed, options.group) for seed in range(options.studies))
