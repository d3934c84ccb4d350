"""How often the tests by block reject in simulated studies with no true effect.

Everyone is measured once, as the report does it, and each study draws its people from that pool. The
learning and mixed models need the trials, so each of their studies is simulated whole.
"""

from collections import defaultdict
from itertools import combinations

import numpy as np

from analysis.findings.comparisons import MEASURE, PAIRED, SINGLE
from analysis.findings.learning import learning
from analysis.findings.mixed import mixed_model, mixed_tests
from analysis.stats import means, repeated
from analysis.stats.result import ALPHA, Result, holm_adjusted
from tests.analysis.simulated import block, findings_of, simulate_blocks
from tests.benchmarks.calibration import show

POOL = 6000
SIZES = ((60, 60, 60), (30, 60, 90))
FREE = [block("first", 20), block("second", 15), block("third", 15)]
# The deadline takes about a third of the choices, so accuracy varies more here than in the other groups.
HURRIED = [*FREE[:2], block("third", 15, deadline="hard", time_limit_s=3.4)]
MEASURES = ("accuracy", "regret", "rt", "timeouts", "gain", "change")


def pools():
    """By kind of condition and by measure, an array of people by blocks."""
    people, trials, study = simulate_blocks({"free": FREE, "hurried": HURRIED}, n=POOL)
    parts = [part.people for part in findings_of(people, trials, study=study).blocks.values()]
    return {
        kind: {
            measure: np.column_stack([each.loc[each["condition"] == kind, measure] for each in parts])
            for measure in MEASURES
        }
        for kind in ("free", "hurried")
    }


def rejections(pool, seed, sizes):
    rng = np.random.default_rng(seed)
    drawn = [rng.integers(POOL, size=size) for size in sizes]

    def groups(measure, blocks=2):
        """The conditions differ in their deadline wherever the measure's mean does not depend on it."""
        kinds = ["hurried", "free", "free"] if measure in ("accuracy", "gain", "change") else ["hurried"] * 3
        values = (pool[kind][measure][rows][:, blocks] for kind, rows in zip(kinds, drawn, strict=True))
        return {str(i): x[~np.isnan(x.reshape(len(x), -1)).any(axis=1)] for i, x in enumerate(values)}

    def family(results):
        return min(holm_adjusted(dict(enumerate(each.p for each in results))).values())

    p = {}
    for name in ("accuracy", "timeouts", "change_difference"):
        pairs = combinations(groups(MEASURE.get(name, name)).items(), 2)
        p[f"{name}:*"] = family(PAIRED[name](dict(pair)) for pair in pairs)
    for name, reference in SINGLE.items():
        singles = groups(MEASURE.get(name, name)).items()
        p[f"{name}:*"] = family(means.one_sample(dict([one]), reference) for one in singles)
    for name in ("mean_accuracy", "change"):
        p[f"{name}_by_condition"] = means.welch_oneway(groups(MEASURE.get(name, name))).p
    for measure in ("accuracy", "regret", "rt"):
        p[f"{measure} by block and condition"] = repeated.interaction(groups(measure, [0, 1, 2])).p
    p["accuracy by block"] = repeated.within_effect(groups("accuracy", [0, 1, 2])).p
    p["rt by block"] = repeated.within_effect(groups("rt", [0, 1])).p
    return {name: value < ALPHA for name, value in p.items()}


def model_rejections(seed, sizes, mixed):
    """In the last block, where only the first condition has the deadline. Some people are lost."""
    blocks = {"a": HURRIED, "b": FREE, "c": FREE}
    people, trials, study = simulate_blocks(blocks, n=sizes, seed=seed, lost=1 / 12)
    last = findings_of(people, trials, study=study).blocks["third"]
    rejected = defaultdict(bool)
    for id, test in (learning(last) | (mixed_tests(mixed_model(last), last) if mixed else {})).items():
        if isinstance(test, Result):
            rejected[id.family + ":*" * bool(id.groups)] |= test.significant
    return rejected


def models(studies=2000, mixed=1000, sizes=(20, 30, 40)):
    print(f"the models, in groups of {sizes}")
    show(model_rejections(seed, sizes, seed < mixed) for seed in range(studies))


def main(studies=2000):
    pool = pools()
    for sizes in SIZES:
        print(f"groups of {sizes}")
        show(rejections(pool, seed, sizes) for seed in range(studies))
    models(studies)
