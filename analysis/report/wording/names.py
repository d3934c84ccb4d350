"""What the tests and the quality flags are called."""

from analysis.findings.topics import measure_of
from analysis.report.text import label, the_conditions, title
from stimuli.plan.ids import TestId

MEASURES = {
    "attrition": "the dropout rate",
    "exclusion": "the share lost for any reason",
    "regret": "regret",
    "slope": "the slope of regret",
    "chance": "accuracy against chance",
    "mean_accuracy": "accuracy",
    "regret_rate": "regret per trial",
    "timeouts": "the share of timeouts",
    "gain": "the gain in accuracy from the first half to the second",
    "change": "the change in accuracy",
    "change_difference": "the change in accuracy",
    "learning": "the trend in accuracy",
    "mixed": "accuracy in the mixed model",
    "rt": "mean reaction time",
    "median_rt": "median reaction time",
    "decision_rt": "reveal-to-choice time",
    "strategy": "the mix of strategies",
    "intent_strategy": "the balance between intent and counter-intent",
    "design_adjusted": "the share of wrong answers within designs",
    "strong_intent": "the share of strong intents",
    "intent_regret": "intent-specific regret",
    "countered": "the rate of countering",
    "countering_trend": "the trend in countering",
    "countering_cost": "the time that countering takes",
    "intent_drift": "the drift in reported intent",
    "account": "own intent against the weak word",
    "reversed_account": "own intent against the strong word",
    "score_slope": "the relation of accuracy to a score",
    "moderation": "the interaction of condition with a score",
    "behaviour_by_strategy": "behaviour against the written strategy",
}
WELCH = "Welch’s version"
SPANS = {"rt": "from cue to choice", "after_intent_rt": "from intent to choice"}
FLAGS = {
    "flag_fast": "Implausibly fast answers",
    "flag_same_side": "Always the same side",
    "flag_tab_switch": "Switched tabs",
    "flag_pasted": "Pasted strategy text",
    "flag_untyped": "Strategy text not typed",
    "flag_automated": "Automated browser",
    "flag_clock": "Times that do not fit the server’s clock",
    "flag_debriefed": "Went on after the debrief",
}


def measure(id: TestId) -> str:
    if measure_of(id).removeprefix("randomised_") == "accuracy":
        return middle(id.block)
    return MEASURES.get(measure_of(id).removeprefix("randomised_")) or label(id.family)


def middle(block: str) -> str:
    """What the logistic models compare."""
    return f"accuracy in mid-{'block' if block else 'quiz'}"


def during(block: str) -> str:
    return f" in the {label(block)} block" if block else ""


def when(id: TestId) -> str:
    if id.family.startswith("change"):
        return f" at the start of the {label(id.block)} block"
    return during(id.block)


def subject(id: TestId) -> str:
    """Such as "regret (no hint against strong hint)"."""
    return _subject(id) + when(id)


def _subject(id: TestId) -> str:
    if "_by_block" in id.family:
        return f"{measure(id)} by block{' and condition' * id.family.endswith('_by_condition')}"
    if id.family == "countering_cost":
        return f"{measure(id)} {SPANS[id.groups[0]]}"
    if id.by == "score":
        return f"{measure(id)} ({against(id)})"
    if id.family.endswith("_interaction"):
        return f"{measure(id)} by condition and strategy"
    if id.family.endswith("_by_condition"):
        return f"{measure(id)} by condition"
    if len(id.groups) == 2:
        return f"{measure(id)} ({against(id)})"
    return f"{measure(id)} in {the_conditions(id.groups)}" if id.groups else measure(id)


def against(id: TestId) -> str:
    return " against ".join(map(label, id.groups))


def contrast(id: TestId) -> str:
    """The head of a test's row: "No hint − strong hint", "No hint" or "All"."""
    first, *second = id.groups or ("all",)
    return " − ".join([title(first), *map(label, second)])


def flag(column: str) -> str:
    return FLAGS.get(column) or title(column.removeprefix("flag_"))
