"""What can be said of the analysis plan without interpreting it, while changing it still costs nothing."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.support.toml import Location, TomlError, parse_toml, problem_at
from webexp.participation.quality import FLAGS
from webexp.storage.plans import MAX_LENGTH
from webexp.study.design import Design
from webexp.study.file_names import PLAN_FILE
from webexp.study.findings import Finding, note
from webexp.study.folder import Study


class _Hypothesis(BaseModel):
    test: str = ""


class _Exclude(BaseModel):
    flags: list[str] = []


class _Plan(BaseModel):
    per_group: int = 0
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
    for location, cause in _unknown_names(plan, study.design):
        yield Finding("note", cause, PLAN_FILE, location, problem_at(text, location, cause).line)
    if (planned := planned_sample(text, study.design)) > study.settings.recruitment.target:
        yield note(
            ("recruitment", "target"),
            f"the analysis plan asks for {planned:,} people, and the report will list fewer as a deviation. "
            "Raise this, or change the plan",
        )


def planned_sample(text: str, design: Design) -> int:
    """In all conditions together. 0 if the plan names none, or cannot be read."""
    try:
        return parse_toml(_Plan, text, PLAN_FILE).per_group * len(design.conditions)
    except InputError:
        return 0


def _unknown_names(plan: _Plan, design: Design) -> Iterator[tuple[Location, str]]:
    flags = [flag.name for flag in FLAGS]
    for name in plan.exclude.flags:
        if name not in flags:
            yield ("exclude", "flags"), f"there is no flag {name!r}. Choose from {', '.join(flags)}"
    conditions = {condition.name for condition in design.conditions}
    blocks = {block.name for block in design.every_block}
    for index, hypothesis in enumerate(plan.hypotheses):
        for kind, marks, known in (("condition", ":-", conditions), ("block", "@", blocks)):
            if unknown := set(re.findall(rf"(?<=[{marks}])\w+", hypothesis.test)) - known:
                cause = f"the study has no {kind} {min(unknown)}, so the report cannot test this. Change it"
                yield ("hypotheses", index, "test"), cause
