"""How often each kind of false verdict comes in simulated studies.

python -m tests.benchmarks.verdicts [--studies 2000]
"""

import argparse
from functools import cache
from itertools import combinations

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, roots_hermitenorm

from analysis.findings.basis import on_groups
from analysis.stats import means
from analysis.stats.power import d33
from analysis.stats.result import ALPHA
from analysis.stats.verdicts import Claim, judge
from tests.benchmarks.calibration import HIGH, rates

SIZES = ((55, 55, 55), (140, 140, 140), (30, 60, 90))
TRIALS, SKILL_SD = 50, 0.6
BOUND = d33(55)


def moments(level):
    """The true mean and variance of regret, for people whose log odds of an error lie around `level`."""
    skill, weights = roots_hermitenorm(60)
    p, weights = expit(level + SKILL_SD * skill), weights / weights.sum()
    mean = TRIALS * p @ weights
    return mean, (TRIALS * p * (1 - p) + (TRIALS * p) ** 2) @ weights - mean**2


@cache
def level_for(d):
    """The level whose regret differs from that at chance by this true d."""

    def true_d(level):
        (mean, variance), (at_chance, its_variance) = moments(level), moments(0)
        return (mean - at_chance) / np.sqrt((variance + its_variance) / 2)

    return brentq(lambda level: true_d(level) - d, -3, 3)


def verdicts(seed, sizes, d):
    """Each family's verdicts in one study, where each condition has a regret that is `d` above the next."""
    rng = np.random.default_rng([seed, d > 0])
    regrets = {
        name: rng.binomial(TRIALS, expit(rng.normal(level_for(step * d), SKILL_SD, n))).astype(float)
        for name, step, n in zip("abc", (1, 0, -1), sizes, strict=True)
    }
    tests = {
        a + b: on_groups(means.student, {a: regrets[a], b: regrets[b]}) for a, b in combinations("abc", 2)
    }
    families = {
        "one hypothesis, positive": {"ab": Claim(tests["ab"], "positive", BOUND, True)},
        "one hypothesis, either": {"ab": Claim(tests["ab"], "either", BOUND, False)},
        "three hypotheses": {id: Claim(test, "positive", BOUND, True) for id, test in tests.items()},
        "the published effects": {id: Claim(test, "positive", BOUND, False) for id, test in tests.items()},
    }
    return {
        name: {each.verdict for each in judge(claims, ALPHA).values()} for name, claims in families.items()
    }


def false_verdicts(seed, sizes):
    """`found` and `reversed` are false without an effect, and `absent` where the effect is at the bound."""
    none, at_bound = verdicts(seed, sizes, 0), verdicts(seed, sizes, BOUND)
    return {
        (family, verdict): verdict in study[family]
        for verdict, study in (("found", none), ("reversed", none), ("absent", at_bound))
        for family in study
    }


def main(studies=2000):
    for sizes in SIZES:
        print(f"Groups of {sizes}, {studies:,} studies", flush=True)
        for (family, verdict), (rate, _) in rates(
            false_verdicts(seed, sizes) for seed in range(studies)
        ).items():
            print(f"  {verdict:10} {family:26} {rate:7.2%}{'   above 6.5%' * bool(rate > HIGH)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=2000)
    main(parser.parse_args().studies)
