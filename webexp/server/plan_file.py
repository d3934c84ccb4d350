"""What the report would refuse in the analysis plan, while changing it still costs nothing."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from stimuli.errors import InputError
from stimuli.plan.choices import Choices, in_report_order, why_untestable
from stimuli.plan.file import Exclude, Plan, parse_plan
from stimuli.support.consent import folded, is_about_consent
from stimuli.support.text import read_text
from stimuli.support.toml import Location, TomlError, problem_at
from webexp.export.plan_rules import rules_of_exclusion
from webexp.participation.quality import FLAGS
from webexp.storage.plans import MAX_LENGTH
from webexp.study.design import Design
from webexp.study.file_names import PLAN_FILE
from webexp.study.findings import Finding, note
from webexp.study.folder import Study
from webexp.study.questions.declaration import scores

_Misfit = tuple[Literal["note", "problem"], Location, str]


def findings(path: Path, study: Study) -> Iterator[Finding]:
    if not path.exists():
        return
    try:
        text = read_text(path)
        if len(text) > MAX_LENGTH or "\0" in text:
            raise InputError(
                f"{PLAN_FILE} cannot be stored. It must be text of at most {MAX_LENGTH:,} characters."
            )
        plan = parse_plan(text, PLAN_FILE)
    except TomlError as error:
        yield from (Finding("note", one.cause, PLAN_FILE, one.location, one.line) for one in error.problems)
        return
    except InputError as error:
        yield Finding("problem", str(error).replace(str(path), PLAN_FILE), PLAN_FILE)
        return
    for check in (_on_the_quiz, _on_names, _on_consent, _on_answers):
        for level, location, cause in check(plan, study.design):
            yield Finding(level, cause, PLAN_FILE, location, problem_at(text, location, cause).line)
    if (planned := planned_sample(text, study.design)) > study.settings.recruitment.target:
        yield note(
            ("recruitment", "target"),
            f"the analysis plan asks for {planned:,} people, and the report will list fewer as a deviation. "
            "Raise this, or change the plan",
        )


def planned_sample(text: str, design: Design) -> int:
    """In all conditions together. 0 if the plan names none, or cannot be read."""
    return (_read(text).per_group or 0) * len(design.conditions)


def may_exclude(text: str) -> bool:
    """Whom it does exclude is for the report to say."""
    return _read(text).exclude != Exclude()


def _read(text: str) -> Plan:
    try:
        return parse_plan(text, PLAN_FILE)
    except InputError:
        return Plan()


def _on_the_quiz(plan: Plan, design: Design) -> Iterator[_Misfit]:
    """Only notes, so that a template's plan keeps nobody from trying other blocks and conditions."""
    flags = [flag.name for flag in FLAGS]
    for name in plan.exclude.flags:
        if name not in flags:
            yield "note", ("exclude", "flags"), f"there is no flag {name!r}. Choose from {', '.join(flags)}"
    schedules = {one.name: design.blocks_of(one.name) for one in design.conditions}
    conditions = in_report_order(schedules)
    asked = [name for name in conditions if any(block.measure_intent for block in schedules[name])]
    choices = Choices(conditions, asked, [block.name for block in schedules[conditions[0]]])
    for index, one in enumerate(plan.hypotheses):
        id, cause = choices.find(one.test), choices.why_unfit(one.test)
        if id and not cause:
            cause = why_untestable(id, [schedules[name] for name in id.groups])
        if cause:
            lead = f"in {one.name}," if id and id != one.test else f"the report cannot test {one.name}:"
            yield "note", ("hypotheses", index, "test"), f"{lead} {cause}"


def _on_names(plan: Plan, design: Design) -> Iterator[_Misfit]:
    questions = {one.name: one for one in design.questions}
    known = [*questions, *scores(design.questions)]
    cure = f"Choose from {', '.join(known)}" if known else "Remove the name, or add the question"
    named: list[tuple[Location, str]] = [
        *((("moderators",), name) for name in plan.moderators),
        *((("exclude", "failed"), name) for name in plan.exclude.failed),
        *(
            (("exclude", key, name), name)
            for key, table in plan.exclude
            if isinstance(table, dict)
            for name in table
        ),
    ]
    for place, name in named:
        is_derived = name not in known and re.sub("_(correct|attempts|passed)$", "", name) in questions
        is_worded = name in questions and questions[name].kind in ("choice", "text")
        is_moderator = place[0] == "moderators"
        needs_a_number = is_moderator or place[1] in ("below", "above")
        if (needs_a_number and is_worded) or (is_moderator and is_derived):
            yield "problem", place, f"{name} is no score, scale or number, so it cannot be used here"
        elif name in known or is_derived:
            continue
        elif is_about_consent(name) and not is_moderator and not _unruled(plan, design):
            yield "note", place, f"the study does not ask {name!r} now, so this is for any who were asked it"
        else:
            yield "problem", place, f"the study has no question or score called {name!r}. {cure}"


def _on_consent(plan: Plan, design: Design) -> Iterator[_Misfit]:
    for name in _unruled(plan, design):
        cause = f"no rule names {name}, so no data can be shared unless an earlier plan had such a rule"
        cure = f'Give its refusing answer, as in answers = {{ {name} = ["no"] }}'
        yield "note", ("exclude",), f"{cause}. {cure}"
    for name in (rule.name for rule in rules_of_exclusion(plan.text) or [] if rule.lifts):
        cause = f"this lifts the rule on {name}: those who refused are analysed, and their data shared"
        yield "note", ("exclude", "answers", name), cause


def _unruled(plan: Plan, design: Design) -> list[str]:
    """The questions on consent that the plan does not mention."""
    ruled = {rule.name for rule in rules_of_exclusion(plan.text) or []}
    return [one.name for one in design.questions if is_about_consent(one.name) and one.name not in ruled]


def _on_answers(plan: Plan, design: Design) -> Iterator[_Misfit]:
    for question in design.questions:
        name, answers = question.name, plan.exclude.answers.get(question.name, [])
        place = ("exclude", "answers", name)
        for answer in answers:
            if question.could_give(answer):
                if folded(answer) in map(folded, question.right_answers):
                    cause = f"this excludes those who gave the RIGHT answer to {name}"
                    yield "note", place, f'{cause}. To exclude the others, write failed = ["{name}"] instead'
                elif is_about_consent(name) and re.match(r"(yes|(i )?(agree|consent))\b", folded(answer)):
                    yield "note", place, f"this takes {answer!r} for a REFUSAL of {question.quoted}"
            elif question.kind == "choice":
                # A rule on consent may also name an option as earlier people had it.
                is_earlier = is_about_consent(name) and any(map(question.could_give, answers))
                options = ", ".join(map(repr, question.options))
                cause = f"{name} has no option {answer!r}. Choose from {options}"
                yield "note" if is_earlier else "problem", place, cause
            else:
                held = f"the points 1 to {len(question.options)}" if question.kind == "scale" else "numbers"
                cure = f"Write one, without quotes, in place of {answer!r}"
                yield "problem", place, f"{name} holds {held}. {cure}"
