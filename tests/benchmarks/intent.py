"""How often each test on reported intent rejects in simulated studies in which its null hypothesis holds.

python -m tests.benchmarks.intent [SCENARIO...] [--studies 2000]
"""

import argparse
from collections import defaultdict

from analysis.findings.battery import reported_intent
from analysis.stats.result import Result
from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.simulated import findings_of
from tests.benchmarks.calibration import show

UNEQUAL = {"n": [30, 60, 90], "learning": 0.05}
STRONG = {"strong_intent", "intent_regret"}
LEARNING = STRONG | {"countering_trend"}
# Each scenario's parameters, and the families whose null hypothesis is false in it.
SCENARIOS = {
    "plain": ({"n": 60}, STRONG),
    "missing": (UNEQUAL | {"fading": True}, LEARNING),
    "order": (UNEQUAL | {"shuffle": 10}, LEARNING),
    "both": (UNEQUAL | {"fading": True, "shuffle": 10}, LEARNING),
    "ceiling": ({"n": 20, "strong": 0.99, "countering": 0.05}, STRONG),
    # Following more often where the impulse is strong would be a true regret.
    "chance": ({"n": 20, "strong": 0.5, "doubt": 0}, set()),
}


def rejections(seed, scenario):
    """Whether each Holm family, or lone test, rejected in one study."""
    parameters, real = SCENARIOS[scenario]
    rejected = defaultdict(bool)
    for id, outcome in reported_intent(
        findings_of(*simulate_intent(seed=seed, lost=1 / 12, **parameters))
    ).items():
        if isinstance(outcome, Result) and (family := id.partition(":")[0]) not in real:
            rejected[family] |= outcome.significant
    return rejected


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--studies", type=int, default=2000)
    options = parser.parse_args()
    for scenario in options.scenarios:
        print(scenario, flush=True)
        show(rejections(seed, scenario) for seed in range(options.studies))
