"""The tests of a study that is not of the dissertation's design: in each block, and across the blocks."""

import pandas as pd

from analysis.findings.basis import based
from analysis.findings.comparisons import UNLIKE_REWARDS, one_by_one, overall, pairwise
from analysis.findings.learning import learning
from analysis.findings.measures import Sample
from analysis.stats import means, repeated
from analysis.stats.result import Tests, attempt, in_block
from stimuli.plan.ids import TestId

# What is compared across blocks. Blocks differ in length, so regret is taken per trial.
ACROSS = {"mean_accuracy": "accuracy", "regret_rate": "regret / trials", "rt": "rt"}


def choices_made(sample: Sample) -> Tests:
    """Accuracy, which compares any two conditions, and beside it the trials without a choice."""
    if sample.dataset.as_published:
        return {}
    return _choices_made(sample) | ({} if sample.blocks else one_by_one(sample, "gain"))


def within_blocks(sample: Sample) -> Tests:
    """Each block is analysed as a study of its own, with Holm families of its own."""
    tests = Tests()
    for name, part in sample.blocks.items():
        found = _choices_made(part) | one_by_one(part, "chance") | one_by_one(part, "gain") | learning(part)
        for measure in ("regret", "rt"):
            found |= overall(part, measure) | pairwise(part, measure)
        if name in sample.dataset.later_blocks:
            found |= one_by_one(part, "change") | overall(part, "change", means.welch_oneway)
            found |= pairwise(part, "change_difference")
        tests |= in_block(found, name)
    return tests


def across_blocks(sample: Sample) -> Tests:
    """Block, and block × condition, on the blocks that everyone had and the people with a value in each."""
    if len(sample.shared_blocks) < 2:
        return {}
    tests = Tests()
    for name, measure in ACROSS.items():
        wide = pd.DataFrame({each: sample.blocks[each].people.eval(measure) for each in sample.shared_blocks})
        wide = wide.dropna().astype("float")
        condition = sample.people["condition"][wide.index]
        groups = {each: wide[condition == each].to_numpy() for each in sample.conditions}
        sizes = {each: len(rows) for each, rows in groups.items()}
        unlike = name == "regret_rate" and not sample.rewarded_alike(sample.present)
        for suffix, test in (("", repeated.within_effect), ("_by_condition", repeated.interaction)):
            outcome = attempt(test, {each: rows for each, rows in groups.items() if len(rows)})
            tests[TestId(f"{name}_by_block{suffix}")] = (
                UNLIKE_REWARDS if unlike else based(outcome, "welch_james", sizes)
            )
    return tests


def _choices_made(sample: Sample) -> Tests:
    tests = overall(sample, "mean_accuracy", means.welch_oneway) | pairwise(sample, "accuracy")
    if sample.dataset.has_hard_deadline:
        # A condition without the deadline has no variance, which Welch's analysis of variance cannot take.
        tests |= pairwise(sample, "timeouts")
    return tests
