"""The ledger as people read it: one row for each decision."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby

from sqlalchemy import Connection, select

from webexp.decisions import batches, undo
from webexp.storage import ledger, schema
from webexp.storage.designs import current_currency
from webexp.storage.ledger import Entry, Kind
from webexp.study.money import display

_WORDS = {
    Kind.LISTING: "Listed {amount} in batch {batch}",
    Kind.PAYMENT: "Payment of {amount} in batch {batch}",
    Kind.CANCELLATION: "Cancelled {amount} in batch {batch}",
    Kind.CORRECTION: "Correction of {amount}",
    Kind.EXCLUSION: "Excluded as “{label}”",
    Kind.PREVIEW: "Marked as a preview",
    Kind.STATUS: "Status on Prolific: {label}",
    Kind.WITHDRAWAL: "Stopped, and let us keep the answers",
    Kind.ERASURE_REQUEST: "Asked for erasure, from a reopened link",
    Kind.ERASURE: "Erasure of the answers",
    Kind.CLOSE: "Closed the study",
    Kind.OPEN: "Opened the study",
    Kind.ID_REMOVAL: "Removal of the IDs",
    Kind.PASSWORD: "Recorded the password",
    Kind.PLAN: "New version of the plan",
    Kind.PRIVACY: "Made the answers to {label} private",
    Kind.EXPORT: "Export",
    Kind.REPORT: "Report",
    Kind.LOSS: "Restored into an empty database",
    Kind.UNDO: "Undid decision {undone}",
}


@dataclass(frozen=True)
class Decision:
    code: str
    at: float
    kind: str
    text: str
    note: str
    people: list[str]
    is_undone: bool
    can_be_undone: bool

    def __str__(self) -> str:
        who = f"{len(self.people):,} people" if len(self.people) > 1 else "".join(self.people)
        when = f"{datetime.fromtimestamp(self.at, UTC):%Y-%m-%d %H:%M} UTC"
        parts = (
            self.code,
            when,
            self.text[0].lower() + self.text[1:],
            who,
            self.note and f"({self.note})",
            self.is_undone and "[undone]",
        )
        return "  ".join(part for part in parts if part)


def history(connection: Connection, participant: str | None = None) -> list[Decision]:
    """Oldest first: the whole study's, or one person's."""
    theirs = [schema.ledger.c.participant == participant] if participant else []
    return describe(connection, ledger.entries(connection, *theirs))


def describe(connection: Connection, entries: list[Entry]) -> list[Decision]:
    currency, e = current_currency(connection), schema.ledger.c
    numbers = {one.key: number for number, one in enumerate(batches.overview(connection), 1)}
    undone = dict(connection.execute(select(e.id, e.decision).where(~ledger.in_force())).all())
    decisions, removal = [], ledger.latest(connection, Kind.ID_REMOVAL)
    for code, group in groupby(entries, key=lambda entry: entry.decision):
        parts = list(group)
        first, is_undone = parts[0], all(entry.id in undone for entry in parts)
        text = _WORDS[Kind(first.kind)].format(
            amount=display(sum(entry.cents for entry in parts), currency),
            batch=numbers.get(first.label),
            label=", ".join(sorted({entry.label for entry in parts})),
            undone=undone.get(first.label),
        )
        people = [entry.participant for entry in parts if entry.participant]
        can_be_undone = not is_undone and not undo.obstacle(first, removal)
        decisions.append(
            Decision(code, first.at, first.kind, text, first.note, people, is_undone, can_be_undone)
        )
    return decisions
