"""Sets things right where a restore joins two ledgers that have each gone their own way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from stimuli.support.consent import folded
from webexp.decisions import accounts, batches
from webexp.storage import ledger, schema
from webexp.storage.ledger import Entry, Kind

Ledger = dict[str, Entry]


@dataclass(frozen=True)
class Reunion:
    # Payments and corrections that had been entered again, and now count once.
    repeats: Sequence[Entry] = ()
    # Corrections of the same amount on both sides, for other reasons. Both hold.
    lookalikes: Sequence[Entry] = ()
    # Open lines that turned out to be in another batch as well.
    cancelled: Sequence[batches.Line] = ()


def repeat_undoings(target: Connection, one: Ledger, other: Ledger) -> None:
    """Whoever entered a lost exclusion again, and then took it back, has taken back the first as well."""
    e = schema.ledger.c
    undone = set(target.scalars(select(e.label).where(e.kind == Kind.UNDO)))
    sides = _own_entries(one, other, (Kind.EXCLUSION,))
    for own, theirs in (sides, sides[::-1]):
        again = {(it.participant, folded(it.label)): it.at for it in own if it.id in undone}
        holding = (it for it in theirs if it.id not in undone)
        _undo(target, [it for it in holding if it.at < again.get((it.participant, folded(it.label)), 0)])


def _own_entries(one: Ledger, other: Ledger, kinds: Sequence[Kind]) -> list[list[Entry]]:
    """What each has that the other lacks."""
    return [
        [entry for key, entry in own.items() if entry.kind in kinds and key not in theirs]
        for own, theirs in ((one, other), (other, one))
    ]


def _undo(target: Connection, entries: list[Entry]) -> None:
    ledger.record_all(target, Kind.UNDO, ({"participant": it.participant, "label": it.id} for it in entries))


def reunite(target: Connection, one: Ledger, other: Ledger) -> Reunion:
    """Both are in `target` by now."""
    sides = _own_entries(one, other, ledger.MONEY)
    if not all(sides):
        return Reunion()
    holding = set(target.scalars(select(schema.ledger.c.id).where(ledger.in_force())))
    pairs = list(_twins(*([entry for entry in side if entry.id in holding] for side in sides)))
    repeats = [again for first, again in pairs if folded(first.note) == folded(again.note)]
    lookalikes = [again for first, again in pairs if folded(first.note) != folded(again.note)]
    _undo(target, repeats)
    batches.cancel_unprinted(target)
    return Reunion(repeats, lookalikes, _cancel_debts_listed_twice(target))


def _twins(one: list[Entry], other: list[Entry]) -> Iterator[list[Entry]]:
    """An entry, and one that may stand in for its lost record. Two printed batches are two payments."""
    unmatched = defaultdict(list)
    for entry in one:
        unmatched[entry.kind, entry.participant, entry.cents].append(entry)
    for entry in other:
        twins = unmatched[entry.kind, entry.participant, entry.cents]
        if twins and any(map(_may_be_a_repeat, (twins[-1], entry))):
            yield sorted((twins.pop(), entry), key=lambda each: (_may_be_a_repeat(each), each.at))


def _may_be_a_repeat(entry: Entry) -> bool:
    is_unprinted = entry.kind == Kind.PAYMENT and entry.label.startswith(batches.UNPRINTED)
    return is_unprinted or entry.kind == Kind.CORRECTION


def _cancel_debts_listed_twice(target: Connection) -> list[batches.Line]:
    cancelled = []
    for number in reversed(batches.open_numbers(target)):
        batch, unlisted = batches.batch(target, number), accounts.unlisted(target)
        twice = [line for line in batch.having(batches.OPEN) if unlisted.get(line.participant, 0) < 0]
        cancelled += batches.settle(target, batch, Kind.CANCELLATION, twice).lines
    return cancelled
