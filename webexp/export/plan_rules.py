"""The plan's rules of exclusion, as far as they bear on what an export may show."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection

from stimuli.errors import InputError
from stimuli.plan.file import parse_plan
from stimuli.support.toml import parse_toml
from webexp.export.column import Column
from webexp.storage import plans
from webexp.study.file_names import PLAN_FILE

UNREADABLE = (
    f"{PLAN_FILE} cannot be read, and it says whose answers must not be shared. "
    "`webexp check` shows the mistake. Correct it, and export again."
)


class Rule(NamedTuple):
    """One entry under a plan's [exclude]."""

    key: str
    name: str
    values: list[Any]  # its answers, or its one limit

    @property
    def lifts(self) -> bool:
        """An empty list of answers ends an earlier plan's rule on consent."""
        return self.key == "answers" and not self.values

    @property
    def is_on_a_question(self) -> bool:
        return self.key not in ("flags", "max_late_trials")


class _RulesOnly(BaseModel):
    exclude: dict[str, object] = {}


def rules_of_exclusion(plan: str) -> list[Rule] | None:
    """None if the plan cannot be read."""
    try:
        entries = parse_toml(_RulesOnly, plan, PLAN_FILE).exclude
    except InputError:
        return None
    return [
        Rule(key, str(name), _listed(entry[name]) if isinstance(entry, dict) else [])
        for key, entry in entries.items()
        for name in (entry if isinstance(entry, dict) else _listed(entry))
    ]


def is_valid(plan: str) -> bool:
    """A misspelt or misplaced rule would be no rule."""
    with suppress(InputError):
        return parse_plan(plan, PLAN_FILE) is not None
    return False


def rules_by_version(connection: Connection) -> list[list[Rule]]:
    """Of each stored plan that can be read, oldest first."""
    return [rules for rules in map(rules_of_exclusion, plans.versions(connection)) if rules is not None]


def telling_rules(rules: Iterable[Rule], columns: Iterable[Column]) -> list[str]:
    """The private answers and scores of which an archive tells something, by showing whom they exclude."""
    named = {rule.name for rule in rules}
    return [column.name for column in columns if column.only == "private" and column.name in named]


def _listed(value: object) -> list:
    return value if isinstance(value, list) else [value]
