"""Says a plan's rules back to its author, since a rule that is the wrong way round is still a valid one."""

from collections.abc import Iterator

import pandas as pd

from analysis.dataset.load import Dataset
from analysis.findings.plan.answers import Rule, answer_rules
from stimuli.plan.file import Plan


def in_words(plan: Plan, dataset: Dataset) -> Iterator[str]:
    """A line each, for a plan that fits the study."""
    yield "The plan leaves out:"
    yield "- whoever did not finish or is not eligible"
    yield from (f"- whoever has {flag}" for flag in plan.exclude.flags)
    if plan.exclude.max_late_trials is not None:
        yield f"- whoever ran out of time on more than {plan.exclude.max_late_trials} of the trials"
    rules = answer_rules(plan, dataset)
    yield from (f"- whoever {_whom(rule)}" for rule in rules)
    for rule in filter(_catches_the_right, rules):
        yield f"Warning: the plan leaves out people who answered RIGHT, namely whoever {_whom(rule)}."
    if plan.moderators:
        yield f"It tests as moderators: {', '.join(plan.moderators)}."


def _whom(rule: Rule) -> str:
    asked = rule.asked
    text = " ".join(asked.items[0]["text"].split())
    subject = f"the score {asked.name}" if asked.kind == "score" else f"{asked.name} (“{text}”)"
    if rule.key == "failed":
        return f"did not get {subject} right{' by their last attempt' * asked.is_check}"
    if not isinstance(rule.value, list):
        return f"is {rule.key} {rule.value:g} on {subject if rule.column == asked.name else rule.column}"
    values = " or ".join(f"“{each}”" if isinstance(each, str) else f"{each:g}" for each in rule.value)
    return f"has {values} on {subject}" if asked.kind == "score" else f"answered {values} to {subject}"


def _catches_the_right(rule: Rule) -> bool:
    """Tries the rule on people who got everything right at the first attempt."""
    asked = rule.asked
    if not all("answer" in item for item in asked.items):
        return False
    right = len(asked.items) if asked.kind == "score" else asked.items[0]["answer"]
    answers = {asked.name: right if isinstance(right, list) else [right]}
    people = pd.DataFrame(dict.fromkeys(asked.columns, 1) | answers | {"exclusion": ""})
    return bool(rule.catches(people).any())
