"""Keeps each test's interval within what its measure allows, which a handful of people can overshoot."""

from dataclasses import replace

from analysis.stats.result import Outcome, Result
from stimuli.plan.ids import TestId

# The largest difference that each family can show, in shares or in answers per trial.
LARGEST = {"slope": 1, "countered": 1, "design_adjusted": 1, "chance": 0.5, "strong_intent": 0.5}
LARGEST |= {"accuracy": 1, "timeouts": 1, "gain": 1, "change": 1, "change_difference": 2}
IN_ANSWERS = ("regret", "strategy_regret", "intent_regret")


def within_range(id: TestId, outcome: Outcome, trials: int) -> Outcome:
    """`trials` is the length of the quiz."""
    largest = trials if id.family in IN_ANSWERS else LARGEST.get(id.family.removeprefix("strategy_"))
    if not (largest and isinstance(outcome, Result) and outcome.estimate):
        return outcome
    welch = outcome.welch and within_range(id, outcome.welch, trials)
    return replace(outcome, estimate=outcome.estimate.within(-largest, largest), welch=welch)
