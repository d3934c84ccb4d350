"""Runs the tests that can carry a claim."""

from collections.abc import Collection

from analysis.findings.comparisons import PAIRED, one_by_one, pairwise
from analysis.findings.intent import inference
from analysis.findings.measures import Sample
from analysis.findings.ranges import within_range
from analysis.stats.result import NotComputable, Outcome, Tests, in_block
from stimuli.plan.choices import ON_ANSWERS, ON_INTENT
from stimuli.plan.ids import TestId

ON_CHOICES = ON_ANSWERS.keys() - {"rt", "timeouts"}


def confirmatory_tests(sample: Sample, ids: Collection[TestId]) -> Tests:
    """These tests, as the battery runs them."""
    parts, tests = {"": sample} | sample.blocks, Tests()
    for family, block in {(id.family, id.block) for id in ids if id.family in ON_ANSWERS}:
        if block in parts:
            tests |= in_block((pairwise if family in PAIRED else one_by_one)(parts[block], family), block)
    if any(id.family in ON_INTENT for id in ids) and sample.intent:
        tests |= inference.levels(sample.intent)

    def outcome(id: TestId) -> Outcome:
        if absent := [name for name in id.groups if name not in sample.conditions]:
            return NotComputable(f"the data have no {absent[0]} condition")
        if id.block not in parts:
            return NotComputable(f"the data have no {id.block} block")
        if (
            len(id.groups) == 2
            and set(id.groups) <= set(sample.present)
            and not sample.ran_together(id.groups)
        ):
            return NotComputable("nobody was assigned at random between the two conditions")
        if id not in tests:
            return NotComputable("the participants whom it concerns reported no intent")
        return within_range(id, tests[id], sample.trials["trial"].max())

    return {id: outcome(id) for id in ids}
