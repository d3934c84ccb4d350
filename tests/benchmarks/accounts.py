"""The verdicts on simulated people of each account, and how often the test rejects an even mix."""

from collections import Counter

import numpy as np
import pandas as pd

from analysis.findings.intent.accounts import Accounts
from tests.analysis.findings.intent.players import STRONG, WEAK, accounts_of
from tests.benchmarks.calibration import show

STUDIES, NULL_STUDIES = 100, 2000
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


def even_mix(seed, people=40, trials=25):
    """Each person has either account by the toss of a coin. The test sees the same under both rules."""
    rng = np.random.default_rng(seed)
    strong = rng.random((people, trials)) > rng.beta(1.6, 6.4, (people, 1))
    by_word, lapses = rng.random((people, 1)) < 0.5, rng.random(strong.shape) < 0.2
    correct = np.where(lapses, rng.random(strong.shape) < 0.5, strong | by_word)
    table = pd.DataFrame({"strong_intent": strong.ravel(), "correct": correct.ravel()}, dtype=int)
    found = Accounts("weak", table.assign(participant=table.index // trials, condition="a"), ["a"])
    return {"account": found.test.significant}


def main():
    for kinds, reward, lapse in SCENARIOS:
        found = (accounts_of(kinds, reward, seed=seed, lapses=0.2, lapse=lapse) for seed in range(STUDIES))
        print(reward, kinds, lapse, dict(Counter(each.verdict for each in found)), flush=True)
    show(map(even_mix, range(NULL_STUDIES)))
