"""A plan's rules on who is left out, in words."""

from analysis.dataset.dataset import Dataset
from analysis.dataset.questions import asked_in
from analysis.findings.plan.answers import PRIVATE, Rule, answer_rules
from analysis.findings.plan.exclusions import LATE
from analysis.report.text import counted, italic, label, listing
from analysis.report.wording import names
from analysis.report.wording.scores import follows_manipulation
from stimuli.plan.file import Plan
from stimuli.support.consent import NO_CONSENT


def exclusion_rules(plan: Plan, dataset: Dataset) -> str:
    """Completes "anyone ...". Empty if the plan has none."""
    flags, late = plan.exclude.flags, plan.exclude.max_late_trials
    rules = []
    if flags:
        rules.append(f"with a quality flag ({listing((names.flag(flag).lower() for flag in flags), 'or')})")
    if late is not None:
        missed = " or missed" * any(block.hard for block in dataset.every_block)
        rules.append(f"with more than {counted(late, f'late{missed} answer')}")
    rules += map(_caught, answer_rules(plan, dataset))
    return listing(rules, "or") if rules else ""


def after_manipulation(plan: Plan, dataset: Dataset) -> str:
    """The caution that an exclusion needs if the condition can have caused it."""
    asked = (rule.asked for rule in answer_rules(plan, dataset))
    late = list(dict.fromkeys(_name(each.name) for each in asked if follows_manipulation(each, dataset)))
    if not late:
        return ""
    return (
        f"The answers on {listing(late)} follow the manipulation, so excluding on them can make the groups "
        "unlike."
    )


def uneven_reach(plan: Plan, dataset: Dataset) -> str:
    """Where an edit in mid-study let a rule meet people differently."""
    designs, told = dataset.randomised["design"], []
    # Each form of a question on consent has a rule of its own.
    ruled = {it.asked.name: it.asked for it in answer_rules(plan, dataset) if it.label != NO_CONSENT}
    for name, asked in ruled.items():
        had = designs.isin(asked_in(dataset.study, name))
        if earlier := int((had & ~designs.isin(asked.designs)).sum()):
            whom = counted(earlier, "participant")
            told.append(
                f"The rule on {_name(name)} was also applied to {whom} who had an earlier form of it."
            )
        if never := int((~had).sum()):
            whom = counted(never, "participant")
            told.append(f"The rule on {_name(name)} could not apply to {whom} whose design lacked it.")
    return " ".join(told)


def rule(plan: Plan | None, dataset: Dataset, reason: str) -> str:
    """The name of the plan's rule that gives this exclusion. Empty if none does."""
    if not plan:
        return ""
    known = {flag: names.flag(flag).lower() for flag in plan.exclude.flags}
    known |= {} if plan.exclude.max_late_trials is None else {LATE: "late answers"}
    for each in answer_rules(plan, dataset):
        named = f"{'failed' if each.key == 'failed' else 'answer on'} {_name(each.asked.name)}"
        known[each.label] = {PRIVATE: "a private answer", NO_CONSENT: "no consent"}.get(each.label, named)
    return known.get(reason, "")


def _caught(rule: Rule) -> str:
    name = _name(rule.asked.name)
    if rule.key == "failed":
        attempts = rule.asked.items[0].get("attempts", 1)
        return f"without the right answer to {name}{f' in {attempts} attempts' * rule.asked.is_check}"
    what = "a score" if rule.asked.kind == "score" else "an answer"
    if isinstance(rule.value, list):
        values = (f"“{each}”" if isinstance(each, str) else f"{each:g}" for each in rule.value)
        return f"with {what} of {listing(values, 'or')} on {name}"
    if rule.column != rule.asked.name:
        what, name = "a value", _name(rule.column)
    return f"with {what} {rule.key} {rule.value:g} on {name}"


def _name(column: str) -> str:
    return italic(label(column))
