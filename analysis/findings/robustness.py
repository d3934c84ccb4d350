"""Which conclusions change when the same question is asked another way."""

from typing import Literal

from analysis.findings.battery import Tested
from analysis.stats.result import Result, direction
from stimuli.plan.ids import TestId

Change = Literal["unchecked", "appears", "vanishes", "reverses"]
ADJUSTED = {"regret_by_condition": "design_adjusted_by_condition", "regret": "design_adjusted"}
REFITTED = ("accuracy_by_condition", "learning_by_condition", "learning", "intent_drift")


def design_changes(study: Tested) -> dict[TestId, Change]:
    """The tests of regret whose conclusion does not hold with design adjusted for."""
    changes: dict[TestId, Change] = {}
    for family, adjusted_family in ADJUSTED.items():
        for id, pooled in study.family(family).items():
            adjusted = study.tests.get(TestId(adjusted_family, *id.groups))
            if adjusted is None or not study.ran_together(id.groups):
                continue
            if not isinstance(adjusted, Result):
                changes[id] = "unchecked"
            elif pooled.significant != adjusted.significant:
                changes[id] = "appears" if adjusted.significant else "vanishes"
            elif pooled.significant and adjusted.estimate and adjusted.estimate.value * pooled.statistic < 0:
                changes[id] = "reverses"
    return changes


def attrition_changes(study: Tested) -> tuple[TestId, ...]:
    """The tests whose conclusion changes when those who dropped out or were excluded are put back."""
    return tuple(
        id
        for family in REFITTED
        for id, result in study.families(family).items()
        if (refit := study.results.get(TestId(f"randomised_{family}", *id.groups, block=id.block)))
        and direction(result) != direction(refit)
    )


def item_changes(study: Tested) -> tuple[TestId, ...]:
    """The differences that the mixed model does not find. It counts correct answers, unlike regret."""
    family, sign = ("regret", -1) if study.dataset.as_published else ("accuracy", 1)
    return tuple(
        id
        for id, result in study.families(family).items()
        if (mixed := study.results.get(TestId("mixed", *id.groups, block=id.block)))
        and result.significant
        and direction(mixed) != sign * direction(result)
    )
