"""Sets the accounts right where a restore joins two ledgers that have each gone their own way."""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import Connection, select

from webexp.decisions import accounts, batches
from webexp.storage import ledger, schema
from webexp.storage.ledger import Entry, Kind

Ledger = dict[str, Entry]


def reunite(target: Connection, one: Ledger, other: Ledger) -> tuple[list[Entry], list[batches.Line]]:
    """Both are in `target` by now. Gives the repeats that it undid, and the open lines that it cancelled."""
    sides = [
        [entry for key, entry in own.items() if entry.kind in ledger.MONEY and key not in theirs]
        for own, theirs in ((one, other), (other, one))
    ]
    if not all(sides):
        return [], []
    holding = set(target.scalars(select(schema.ledger.c.id).where(ledger.in_force())))
    repeats = list(_repeats(*([entry for entry in side if entry.id in holding] for side in sides)))
    _count_once(target, repeats)
    return repeats, _cancel_debts_listed_twice(target)


def _repeats(one: list[Entry], other: list[Entry]) -> Iterator[Entry]:
    """What was entered again because its record was lost. Two printed batches, though, are two payments."""
    unmatched = defaultdict(list)
    for entry in one:
        unmatched[entry.kind, entry.participant, entry.cents].append(entry)
    for entry in other:
        twins = unmatched[entry.kind, entry.participant, entry.cents]
        if twins and (again := list(filter(_may_be_a_repeat, (twins[-1], entry)))):
            twins.pop()
            yield max(again, key=lambda each: each.at)


def _may_be_a_repeat(entry: Entry) -> bool:
    is_unprinted = entry.kind == Kind.PAYMENT and entry.label.startswith(batches.UNPRINTED)
    return is_unprinted or entry.kind == Kind.CORRECTION


def _count_once(target: Connection, repeats: list[Entry]) -> None:
    ledger.record_all(target, Kind.UNDO, ({"participant": it.participant, "label": it.id} for it in repeats))
    # Undoing a payment opens its line, and these were never meant to be pasted.
    reopened = {(it.label, it.participant) for it in repeats}
    for number in batches.open_numbers(target):
        batch = batches.batch(target, number)
        lines = [line for line in batch.lines if (batch.key, line.participant) in reopened]
        batches.settle(target, batch, Kind.CANCELLATION, lines)


def _cancel_debts_listed_twice(target: Connection) -> list[batches.Line]:
    cancelled = []
    for number in reversed(batches.open_numbers(target)):
        batch, unlisted = batches.batch(target, number), accounts.unlisted(target)
        twice = [line for line in batch.having(batches.OPEN) if unlisted.get(line.participant, 0) < 0]
        cancelled += batches.settle(target, batch, Kind.CANCELLATION, twice).lines
    return cancelled
