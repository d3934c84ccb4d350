"""The verdicts on simulated people of each account, and how often the test rejects an even mix."""

from collections import Counter

from numpy.random import default_rng

from analysis.stats.result import Result
from tests.analysis.findings.intent.players import STRONG, WEAK, accounts_of
from tests.benchmarks.calibration import show

STUDIES, NULL_STUDIES = 100, 1000
# The kinds of people, the rule, and what they do when they lapse.
SCENARIOS = (
    ({"counter": 20, "follow": 20, "guess": 20}, WEAK, "guess"),
    ({"weak": 20, "follow": 20, "guess": 20}, WEAK, "guess"),
    ({"follow": 20, "counter": 20, "weak": 20}, STRONG, "guess"),
    ({"strong": 20, "counter": 20, "weak": 20}, STRONG, "guess"),
    ({"follow": 30, "guess": 30}, WEAK, "guess"),
    ({"counter": 30, "weak": 30}, WEAK, "guess"),
    ({"counter": 30, "weak": 30}, WEAK, "follow"),
)


def even_mix(seed):
    """Each of 40 people has either account by the toss of a coin."""
    reward, kinds = ((WEAK, ("counter", "weak")), (STRONG, ("follow", "strong")))[seed % 2]
    first = default_rng([seed, 2]).binomial(40, 0.5)
    found = accounts_of(dict(zip(kinds, (first, 40 - first), strict=True)), reward, seed=seed, lapses=0.2)
    return {found.id: found.test.significant} if isinstance(found.test, Result) else {}


def main():
    for kinds, reward, lapse in SCENARIOS:
        found = (accounts_of(kinds, reward, seed=seed, lapses=0.2, lapse=lapse) for seed in range(STUDIES))
        print(reward, kinds, lapse, dict(Counter(each.verdict for each in found)), flush=True)
    show(map(even_mix, range(2 * NULL_STUDIES)))
