"""Doubts about who refused the use of their answers. Nothing is shared while there is one."""

from bisect import bisect
from itertools import pairwise
from math import inf

from sqlalchemy import Connection, select

from stimuli.support.consent import folded, is_about_consent
from webexp.export.plan_rules import UNREADABLE, Rule, is_valid, rules_of_exclusion
from webexp.export.refusals import consent_rules, fits, in_force
from webexp.storage import ledger, plans, schema
from webexp.storage.designs import current_design, taken_designs
from webexp.storage.ledger import Kind
from webexp.study.design import Design
from webexp.study.file_names import PLAN_FILE
from webexp.study.questions.declaration import Question

_p = schema.participants.c


def obstacle(connection: Connection) -> str:
    """Why the plan cannot tell who refused, if so."""
    versions, designs = consent_rules(connection), taken_designs(connection, with_previews=False)
    named = {rule.name for rule in versions[-1]}
    asked = [(design, one) for design in designs for one in design.questions if is_about_consent(one.name)]
    if asked and not is_valid(plans.stored(connection)):
        return UNREADABLE
    is_misnamed = bool(named - {one.name for _, one in asked})
    for design, one in asked:
        rules = in_force(versions, design)
        own = [rule for rule in rules if rule.name == one.name]
        is_renamed = named and not {it.name for it in rules} & {it.name for it in design.questions}
        if (own or is_misnamed or is_renamed) and not any(fits(rule, one) for rule in own):
            options = f", with the options {', '.join(map(repr, one.options))}" * bool(one.options)
            return (
                f"No rule in {PLAN_FILE} fits the question {one.name} as some people were asked it"
                f"{options}, so it cannot tell who refused. Add their refusing answer to the rule, "
                f'beside any present one, as in answers = {{ {one.name} = ["no"] }}, and export again.'
            )
        answered_under = _answered_under(connection, design, one)
        if not all(_is_upheld(rule, own, one) for rule in answered_under):
            told = " and ".join(dict.fromkeys(f"{it.key} {it.values or ''}".strip() for it in answered_under))
            return (
                f"People answered {one.name} under a rule ({told}) that a later plan changed, which could "
                f"share what they refused. Give {one.name} the right rule, also if it is no longer asked. If "
                "one that they answered under was wrong, first lift it: write "
                f"answers = {{ {one.name} = [] }}, and publish or export once."
            )
    return ""


def unruled(connection: Connection) -> str:
    """Why nothing can be shared, if people were asked for consent and no plan says what refuses it."""
    versions, designs = consent_rules(connection), taken_designs(connection, with_previews=False)
    named = {rule.name for rules in versions for rule in rules}
    asked = [one.name for design in designs for one in design.questions]
    known = {*asked, *(one.name for one in current_design(connection).questions)}
    if asked and versions[-1] and not any(map(is_about_consent, known)):
        return (
            f"{PLAN_FILE} has a rule on {versions[-1][0].name}, which nobody was asked, so nothing is "
            "shared. A question on consent needs that word in its name. Otherwise, take the rule out."
        )
    if name := next((name for name in asked if is_about_consent(name) and name not in named), None):
        return (
            f"No rule in {PLAN_FILE} says which answer to {name} refuses consent, so nothing is shared. "
            f'Under [exclude], write answers = {{ {name} = ["no"] }}, or [] if none does, and export again.'
        )
    return ""


def _answered_under(connection: Connection, design: Design, question: Question) -> list[Rule]:
    """The rules that held while anyone came to this design, and have not been lifted since."""
    versions = []
    for plan in ledger.entries(connection, schema.ledger.c.kind == Kind.PLAN):
        named = (rule for rule in rules_of_exclusion(plan.label) or [] if rule.name == question.name)
        if own := [rule for rule in named if fits(rule, question)]:
            versions.append((plan.at, own))
    came = sorted(connection.scalars(select(_p.started_at).where(_p.design == design.id, ~_p.preview)))
    found: list[Rule] = []
    for (start, own), (end, _) in pairwise([*versions, (inf, [])]):
        if any(rule.lifts for rule in own):
            found = []
        elif bisect(came, start) < bisect(came, end):
            found += own
    return found


def _is_upheld(rule: Rule, present: list[Rule], question: Question) -> bool:
    caught = {folded(one) for one in rule.values if rule.key != "answers" or question.could_give(one)}
    return any(it.key == rule.key and caught <= set(map(folded, it.values)) for it in present)
