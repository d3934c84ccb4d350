"""Whether accuracy goes with the scores that the plan names, and differently so between conditions."""

from collections.abc import Callable, Sequence

from analysis.dataset.questions import declared
from analysis.findings.basis import based
from analysis.findings.measures import Sample
from analysis.stats import moderation
from analysis.stats.moderation import Points
from analysis.stats.result import NotComputable, Outcome, Result, Tests, attempt, holm
from stimuli.plan.ids import TestId

SLOPE, INTERACTION = "score_slope", "moderation"
WITHHELD = "it is private, and these data leave it out"


def moderator_tests(sample: Sample, names: Sequence[str]) -> Tests:
    """The slopes are one Holm family, and the interactions another."""
    tests = {SLOPE: moderation.common_slope, INTERACTION: moderation.slopes_differ}
    if len(sample.conditions) < 2:
        del tests[INTERACTION]
    withheld = [name for name in names if name not in sample.people]

    def run(test: Callable[[Points], Result], name: str) -> Outcome:
        return NotComputable(WITHHELD) if name in withheld else _on_points(test, points(sample, name))

    families = (
        holm({TestId(family, name, by="score"): run(test, name) for name in names}, len(withheld))
        for family, test in tests.items()
    )
    return {id: outcome for family in families for id, outcome in family.items()}


def slopes_by_condition(sample: Sample, name: str) -> dict[str, Outcome]:
    return {
        condition: _on_points(moderation.common_slope, {condition: own})
        for condition, own in points(sample, name).items()
    }


def points(sample: Sample, name: str) -> Points:
    """Accuracy is in percent. Unlike regret, it compares across rewards and lengths of the quiz."""
    people = sample.people
    both = people[["condition", "accuracy"]].assign(x=declared(sample.dataset.study)[name].values(people))
    groups = {condition: both[both["condition"] == condition].dropna() for condition in sample.present}
    return {key: (own["x"].to_numpy(), 100 * own["accuracy"].to_numpy()) for key, own in groups.items()}


def _on_points(test: Callable[[Points], Result], groups: Points) -> Outcome:
    used = {name: own for name, own in groups.items() if moderation.has_slope(own[0])}
    left_out = {name: moderation.TOO_FEW for name in groups if name not in used}
    return based(attempt(test, used), "moderation", {name: len(x) for name, (x, _) in used.items()}, left_out)
