"""What the settings and the plan keep out of a public export."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from stimuli.errors import InputError
from stimuli.support.consent import NO_CONSENT, REFUSAL, folded, is_about_consent
from stimuli.support.toml import parse_toml, read_toml
from stimuli.tables.cells import column_name
from webexp.decisions.exclusions import OWN_LABELS
from webexp.export.column import Column
from webexp.participation.participant import Run
from webexp.study.file_names import PLAN_FILE
from webexp.study.folder import settings_file

# Its key under [exclude], the name that it looks at, and its limit or answers.
Rule = tuple[str, str, Any]


class _Loose(BaseModel):
    """As little as we need of study.toml or plan.toml, since a mistake elsewhere must not stop an export."""

    questions: object = None
    exclude: dict[str, object] = {}


def marked_private(folder: Path) -> set[str]:
    """The questions that study.toml now calls private, whether or not that has been published."""
    questions = _listed(read_toml(_Loose, settings_file(folder)).questions)
    return {str(one.get("name")) for one in questions if isinstance(one, dict) and one.get("private")}


def rules_of_exclusion(plan: str) -> Iterator[Rule]:
    with suppress(InputError):
        for key, rule in parse_toml(_Loose, plan, PLAN_FILE).exclude.items():
            if isinstance(rule, list | dict):
                yield from ((key, str(name), rule[name] if isinstance(rule, dict) else None) for name in rule)


def telling_rules(rules: Iterable[Rule], columns: Iterable[Column]) -> list[str]:
    """The private answers and scores of which an archive tells something, by showing whom they exclude."""
    named = {name for _, name, _ in rules}
    return [column.name for column in columns if column.only == "private" and column.name in named]


def without_consent(runs: Iterable[Run], rules: Sequence[Rule], columns: Sequence[Column]) -> dict[str, str]:
    """The exclusion of everyone who refused by an answer, or whom a typed reason says to have refused."""
    by_name, found = {column.name: column for column in columns}, {}
    rules = [rule for rule in rules if is_about_consent(rule[1]) and rule[1] in by_name]
    for run in runs:
        reason = run.row.exclusion
        if reason and reason not in OWN_LABELS and REFUSAL.search(column_name(reason)):
            found[run.row.id] = reason
        elif any(_catches(rule, by_name, run) for rule in rules):
            found[run.row.id] = reason or NO_CONSENT
    return found


def _catches(rule: Rule, columns: dict[str, Column], run: Run) -> bool:
    key, name, limit = rule
    if key == "failed":
        # A design that gave one attempt has no column for the last.
        marks = [columns[one].of(run) for one in (f"{name}_passed", f"{name}_correct") if one in columns]
        return next((mark == 0 for mark in marks if mark is not None), False)
    given = columns[name].of(run)
    if key == "answers":
        return given is not None and folded(given) in map(folded, _listed(limit))
    if not (isinstance(given, int | float) and isinstance(limit, int | float)):
        return False
    return given < limit if key == "below" else given > limit


def _listed(value: object) -> list:
    return value if isinstance(value, list) else [value]
