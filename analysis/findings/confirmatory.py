"""The tests that can carry a claim: t tests with a d, between randomised conditions or against chance."""

from collections.abc import Collection, Sequence
from itertools import combinations

from analysis.findings import battery
from analysis.findings.intent import inference
from analysis.findings.measures import Sample
from analysis.findings.ranges import within_range
from analysis.stats.result import NotComputable, Outcome, TestId, Tests

# Each family, with the number of conditions that its ids name.
ON_ANSWERS = dict.fromkeys(battery.PAIRED, 2) | {"chance": 1}
ON_INTENT = {"countered": 2, "strong_intent": 0}
FAMILIES = ON_ANSWERS | ON_INTENT


def eligible(conditions: Sequence[str], asked: Sequence[str]) -> list[TestId]:
    """For a study with these conditions, of which those in `asked` measure intent."""
    return [
        TestId(family, *groups)
        for families, names in ((ON_ANSWERS, conditions), (ON_INTENT, asked))
        for family, count in families.items()
        for groups in combinations(names, count)
        if names
    ]


def confirmatory_tests(sample: Sample, ids: Collection[TestId]) -> Tests:
    """These tests, as the battery runs them."""
    families, tests = {id.family for id in ids}, Tests()
    for measure in families.intersection(battery.PAIRED):
        tests |= battery.pairwise(sample, measure)
    if "chance" in families:
        tests |= battery.chance(sample)
    if families.intersection(ON_INTENT) and sample.intent:
        tests |= inference.levels(sample.intent)

    def outcome(id: TestId) -> Outcome:
        if absent := [name for name in id.groups if name not in sample.conditions]:
            return NotComputable(f"the data have no {absent[0]} condition")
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
