"""Conditions compared on one value per participant: all together, in pairs, and each against a reference."""

from collections.abc import Callable, Sequence

from analysis.findings.basis import on_groups
from analysis.findings.measures import Sample
from analysis.stats import means
from analysis.stats.result import NotComputable, Outcome, Result, Tests, holm
from stimuli.plan.choices import ON_REGRET
from stimuli.plan.ids import TestId

CHANCE = 0.5
UNLIKE_REWARDS = NotComputable("the conditions’ rewards differ, so they are compared on accuracy instead")
# The families that compare two conditions, with their test. Student's is kept where the dissertation used it.
PAIRED = {
    "regret": means.student,
    "slope": means.welch,
    "rt": means.student,
    "accuracy": means.welch,
    "timeouts": means.welch,
    "change_difference": means.welch,
}
# The families that test one condition, with the value that they test against.
SINGLE = {"chance": CHANCE, "gain": 0, "change": 0}
# The measure of each family that is not named after it.
MEASURE = {"chance": "accuracy", "mean_accuracy": "accuracy", "change_difference": "change"}


def overall(sample: Sample, name: str, test: Callable[..., Result] = means.anova) -> Tests:
    return {TestId(f"{name}_by_condition"): _compare(sample, name, sample.conditions, test)}


def pairwise(sample: Sample, family: str) -> Tests:
    return holm(
        {TestId(family, *pair): _compare(sample, family, pair, PAIRED[family]) for pair in sample.pairs}
    )


def one_by_one(sample: Sample, family: str) -> Tests:
    groups = sample.groups(MEASURE.get(family, family), "condition", sample.conditions)
    return holm(
        {
            TestId(family, name): on_groups(means.one_sample, {name: values}, SINGLE[family])
            for name, values in groups.items()
        }
    )


def _compare(sample: Sample, family: str, conditions: Sequence[str], test: Callable[..., Result]) -> Outcome:
    if family in ON_REGRET and not sample.rewarded_alike(conditions):
        return UNLIKE_REWARDS
    return on_groups(test, sample.groups(MEASURE.get(family, family), "condition", conditions))
