"""Who has refused the use of their answers. A refusal outlasts a broken plan, and a changed question."""

from collections.abc import Collection, Sequence
from itertools import chain

from sqlalchemy import Connection

from stimuli.support.consent import NO_CONSENT, folded, is_about_consent, says_refused
from webexp.export.plan_rules import Rule, rules_by_version
from webexp.export.questions import own_columns
from webexp.participation.participant import EVERYONE, Run
from webexp.storage.designs import load_design
from webexp.storage.schema import participants
from webexp.study.design import Design
from webexp.study.questions.declaration import Question


class Refusals:
    def __init__(self, connection: Connection, designs: Sequence[Design]) -> None:
        versions = consent_rules(connection)
        self._columns = {column.name: column for column in own_columns(designs)}
        self._rules = {design.id: in_force(versions, design) for design in designs}

    def exclusion(self, run: Run) -> str | None:
        """As exports show it."""
        row = run.row
        return NO_CONSENT if not (row.withheld or row.preview) and self._by_answer(run) else row.exclusion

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


def exported_exclusions(connection: Connection, people: Collection[str]) -> dict[str, str | None]:
    rows = connection.execute(EVERYONE.where(participants.c.id.in_(people))).all()
    designs = {id: load_design(connection, id) for id in {row.design for row in rows}}
    refusals = Refusals(connection, list(designs.values()))
    return {row.id: refusals.exclusion(Run(row, designs[row.design])) for row in rows}


def what_is_shared(connection: Connection, people: Collection[str], reason: str) -> str:
    """Once they are excluded: how the reason was read, since it is in the experimenter's own words."""
    if says_refused(reason):
        return (
            "This reason is read as a lack of consent, so none of their answers is analysed, coded or "
            "public. If you did not mean that, undo it and use other words."
        )
    plain = "This reason does not keep answers out of public data. The reason “no consent” would."
    refused = sum(map(says_refused, exported_exclusions(connection, people).values()))
    stands = f"For {refused} of them, a lack of consent stands in its place, and so nothing is shared."
    if refused == len(people):
        return "Their lack of consent stands in place of this reason, so none of their answers is shared."
    return f"{plain} {stands}" if refused else plain


def consent_rules(connection: Connection) -> list[list[Rule]]:
    """Each plan's rules on consent, oldest first. No plan counts as one without any."""
    versions = rules_by_version(connection) or [[]]
    return [[rule for rule in rules if is_about_consent(rule.name)] for rules in versions]


def in_force(versions: list[list[Rule]], design: Design) -> list[Rule]:
    """The last version's rules, and for each question the newest one that fits it as this design asks it."""
    asked = {one.name: one for one in design.questions}
    fitting = (rule for rule in chain(*versions) if rule.name not in asked or fits(rule, asked[rule.name]))
    return [*versions[-1], *{rule.name: rule for rule in fitting}.values()]


def fits(rule: Rule, question: Question) -> bool:
    if rule.key == "failed":
        return bool(question.right_answers)
    return rule.key != "answers" or rule.lifts or any(map(question.could_give, rule.values))
