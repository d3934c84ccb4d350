"""Who has refused the use of their answers. A refusal outlasts a broken plan, and a changed question."""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Connection

from stimuli.support.consent import NO_CONSENT, folded, is_about_consent, says_refused
from webexp.export.plan_rules import Rule, rules_by_version
from webexp.export.questions import own_columns
from webexp.participation.participant import Run
from webexp.study.design import Design


class Refusals:
    def __init__(self, connection: Connection, designs: Sequence[Design]) -> None:
        versions = [
            [rule for rule in rules if is_about_consent(rule.name)] for rules in rules_by_version(connection)
        ]
        self._columns = {column.name: column for column in own_columns(designs)}
        self._rules = {design.id: _in_force(versions, design) for design in designs}

    def exclusion(self, run: Run) -> str | None:
        """As exports show it."""
        row = run.row
        return NO_CONSENT if not (row.withheld or row.preview) and self._by_answer(run) else row.exclusion

    def has_refused(self, run: Run) -> bool:
        return says_refused(run.row.exclusion) or self._by_answer(run)

    def unscored(self, design: Design) -> list[str]:
        """The questions on which only a `failed` rule would find a refusal, and this design has no key."""
        rules = self._rules[design.id]
        names = {rule.name for rule in rules} - {rule.name for rule in rules if rule.key != "failed"}
        return [one.name for one in design.questions if one.name in names and not one.right_answers]

    def _by_answer(self, run: Run) -> bool:
        return any(self._catches(rule, run) for rule in self._rules[run.design.id])

    def _catches(self, rule: Rule, run: Run) -> bool:
        # A design that gave one attempt has no column for the last.
        names = (f"{rule.name}_passed", f"{rule.name}_correct") if rule.key == "failed" else (rule.name,)
        values = (self._columns[name].of(run) for name in names if name in self._columns)
        match rule.key, next((value for value in values if value is not None), None), rule.values:
            case "failed", 0, _:
                return True
            case "answers", str() | int() | float() as given, answers:
                return folded(given) in map(folded, answers)
            case "below" | "above", int() | float() as given, [int() | float() as limit]:
                return given < limit if rule.key == "below" else given > limit
        return False


def exported_exclusion(connection: Connection, run: Run) -> str | None:
    return Refusals(connection, [run.design]).exclusion(run)


def _in_force(versions: list[list[Rule]], design: Design) -> list[Rule]:
    """The last version's rules, and for each question the newest one written for this design's options."""
    last = versions[-1] if versions else []
    options = {one.name: set(map(folded, one.options)) for one in design.questions if one.kind == "choice"}
    fitting = {
        rule.name: rule
        for rule in chain(*versions)
        if rule.name not in options or options[rule.name].issuperset(map(folded, rule.values))
    }
    return [*last, *fitting.values()]
