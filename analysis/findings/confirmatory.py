"""The tests that can carry a claim: t tests with a d, between randomised conditions or against chance."""

from collections.abc import Collection, Sequence
from itertools import combinations

from analysis.findings.comparisons import PAIRED, SINGLE, one_by_one, pairwise
from analysis.findings.intent import inference
from analysis.findings.measures import Sample
from analysis.findings.ranges import within_range
from analysis.stats.result import NotComputable, Outcome, TestId, Tests, in_block

# Each family, with the number of conditions that its ids name.
ON_ANSWERS = dict.fromkeys(PAIRED, 2) | dict.fromkeys(SINGLE, 1)
ON_CHOICES = ON_ANSWERS.keys() - {"rt", "timeouts"}
ON_INTENT = {"countered": 2, "strong_intent": 0}
FAMILIES = ON_ANSWERS | ON_INTENT
AT_BOUNDARY = ("change", "change_difference")


def eligible(conditions: Sequence[str], asked: Sequence[str], blocks: Sequence[str] = ()) -> list[TestId]:
    """For a study with these conditions, of which those in `asked` measure intent, and these blocks."""
    ids = [
        TestId(family, *groups)
        for families, names in ((ON_ANSWERS, conditions), (ON_INTENT, asked))
        for family, count in families.items()
        for groups in combinations(names, count)
        if names
    ]
    return [id for id in ids if id.family not in AT_BOUNDARY] + [
        id.at(block)
        for number, block in enumerate(blocks if len(blocks) > 1 else ())
        for id in ids
        if id.family in ON_ANSWERS and id.family != "slope" and (number or id.family not in AT_BOUNDARY)
    ]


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
