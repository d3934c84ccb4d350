"""What can be said of the analysis plan without interpreting it, while changing it still costs nothing."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from stimuli.errors import InputError
from stimuli.support.consent import folded, is_about_consent
from stimuli.support.text import read_text
from stimuli.support.toml import Location, TomlError, parse_toml, problem_at
from webexp.participation.quality import FLAGS
from webexp.storage.plans import MAX_LENGTH
from webexp.study.design import Design
from webexp.study.file_names import PLAN_FILE
from webexp.study.findings import Finding, note
from webexp.study.folder import Study
from webexp.study.questions.declaration import scores

_Misfit = tuple[Literal["note", "problem"], Location, str]
_ON_REGRET = re.compile(r"(?:regret|slope):(?P<a>\w+)-(?P<b>\w+)(?:@(?P<block>\w+))?")


class _Hypothesis(BaseModel):
    name: str = ""
    test: str = ""


class _Exclude(BaseModel):
    flags: list[str] = []
    max_late_trials: int | None = None
    failed: list[str] = []
    answers: dict[str, list[str | float] | str | float] = {}
    below: dict[str, float] = {}
    above: dict[str, float] = {}


class _Plan(BaseModel):
    per_group: int = 0
    moderators: list[str] = []
    exclude: _Exclude = _Exclude()
    hypotheses: list[_Hypothesis] = []


def findings(path: Path, study: Study) -> Iterator[Finding]:
    if not path.exists():
        return
    try:
        text = read_text(path)
        if len(text) > MAX_LENGTH or "\0" in text:
            raise InputError(
                f"{PLAN_FILE} cannot be stored. It must be text of at most {MAX_LENGTH:,} characters."
            )
        plan = parse_toml(_Plan, text, PLAN_FILE)
    except TomlError as error:
        yield from (Finding("note", one.cause, PLAN_FILE, one.location, one.line) for one in error.problems)
        return
    except InputError as error:
        yield Finding("problem", str(error).replace(str(path), PLAN_FILE), PLAN_FILE)
        return
    for level, location, cause in (*_on_the_quiz(plan, study.design), *_on_questions(plan, study.design)):
        yield Finding(level, cause, PLAN_FILE, location, problem_at(text, location, cause).line)
    if (planned := planned_sample(text, study.design)) > study.settings.recruitment.target:
        yield note(
            ("recruitment", "target"),
            f"the analysis plan asks for {planned:,} people, and the report will list fewer as a deviation. "
            "Raise this, or change the plan",
        )


def planned_sample(text: str, design: Design) -> int:
    """In all conditions together. 0 if the plan names none, or cannot be read."""
    return _read(text).per_group * len(design.conditions)


def may_exclude(text: str) -> bool:
    """Whom it does exclude is for the report to say."""
    return _read(text).exclude != _Exclude()


def _read(text: str) -> _Plan:
    try:
        return parse_toml(_Plan, text, PLAN_FILE)
    except InputError:
        return _Plan()


def _on_the_quiz(plan: _Plan, design: Design) -> Iterator[_Misfit]:
    """Only notes, so that a template's plan keeps nobody from trying other blocks and conditions."""
    flags = [flag.name for flag in FLAGS]
    for name in plan.exclude.flags:
        if name not in flags:
            yield "note", ("exclude", "flags"), f"there is no flag {name!r}. Choose from {', '.join(flags)}"
    conditions = {condition.name for condition in design.conditions}
    blocks = {block.name for block in design.every_block}
    for index, one in enumerate(plan.hypotheses):
        for kind, marks, known in (("condition", ":-", conditions), ("block", "@", blocks)):
            if unknown := set(re.findall(rf"(?<=[{marks}])\w+", one.test)) - known:
                cause = (
                    f"the study has no {kind} {min(unknown)}, so the report cannot test "
                    f"{one.name or one.test}. Choose from {', '.join(sorted(known))}"
                )
                yield "note", ("hypotheses", index, "test"), cause
        if (pair := _ON_REGRET.fullmatch(one.test)) and {pair["a"], pair["b"]} <= conditions:
            first, second = (
                [block.reward for block in design.blocks_of(name) if pair["block"] in (None, block.name)]
                for name in pair.group("a", "b")
            )
            if first != second:
                cause = f"the conditions' rewards differ, so the report cannot test {one.name or one.test}"
                yield "note", ("hypotheses", index, "test"), f"{cause}. Compare them on accuracy"


def _on_questions(plan: _Plan, design: Design) -> Iterator[_Misfit]:
    rules, questions = plan.exclude, {one.name: one for one in design.questions}
    known = [*questions, *scores(design.questions)]
    cure = f"Choose from {', '.join(known)}" if known else "Remove the name, or add the question"
    named: list[tuple[Location, str]] = [
        *((("moderators",), name) for name in plan.moderators),
        *((("exclude", "failed"), name) for name in rules.failed),
        *(
            (("exclude", key, name), name)
            for key, table in rules
            if isinstance(table, dict)
            for name in table
        ),
    ]
    # A rule on consent may also name a question or an option as earlier people had it.
    unruled = set(filter(is_about_consent, questions)) - {name for _, name in named}
    for place, name in named:
        if name not in known and re.sub("_(correct|attempts|passed)$", "", name) not in questions:
            is_earlier = is_about_consent(name) and place[0] == "exclude" and not unruled
            cause = f"the study has no question or score called {name!r}. {cure}"
            yield "note" if is_earlier else "problem", place, cause
    for name in filter(is_about_consent, questions):
        if rules.answers.get(name) == []:
            cause = f"this lifts the rule on {name}: those who refused are analysed, and their data shared"
            yield "note", ("exclude", "answers", name), cause
        elif name in unruled:
            cause = f"no rule names {name}, so a refusal there counts only if an earlier plan had such a rule"
            yield "note", ("exclude",), f'{cause}. Add one, such as answers = {{ {name} = ["no"] }}'
    for name, given in rules.answers.items():
        answers = given if isinstance(given, list) else [given]
        for answer in answers if name in questions else ():
            question, place, value = questions[name], ("exclude", "answers", name), folded(answer)
            if question.kind == "choice" and value not in map(folded, question.options):
                options = ", ".join(map(repr, question.options))
                others_fit = {*map(folded, answers)} & {*map(folded, question.options)}
                cause = f"{name} has no option {answer!r}. Choose from {options}"
                yield "note" if is_about_consent(name) and others_fit else "problem", place, cause
            elif value in map(folded, question.right_answers):
                cause = f"this excludes those who gave the RIGHT answer to {name}"
                yield "note", place, f'{cause}. To exclude the others, write failed = ["{name}"] instead'
