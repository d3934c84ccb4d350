"""What each test is about, told from its id."""

from analysis.findings.battery import TIMES
from stimuli.plan.ids import TestId


def on_strategies(id: TestId) -> bool:
    return id.by == "strategy" or id.family in (
        *("strategy_by_condition", "intent_strategy_by_condition", "behaviour_by_strategy"),
        *("regret_interaction", "rt_interaction"),
    )


def on_times(id: TestId) -> bool:
    return measure_of(id) in (*TIMES, "countering_cost")


def on_answers(id: TestId) -> bool:
    return measure_of(id) not in ("attrition", "exclusion")


def measure_of(id: TestId) -> str:
    if id.family == "accuracy":  # the plain name belongs to the logistic model's level
        return "mean_accuracy"
    family = id.family.removeprefix("strategy_") if id.by == "strategy" else id.family
    return family.removesuffix("_by_condition").removesuffix("_by_block").removesuffix("_interaction")
