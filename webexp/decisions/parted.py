"""Sets things right where a restore joins two ledgers that have each gone their own way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from stimuli.support.consent import folded
from webexp.decisions import batches
from webexp.storage import ledger, schema
from webexp.storage.ledger import Entry, Kind

Ledger = dict[str, Entry]

_BY_HAND = (Kind.EXCLUSION, Kind.CORRECTION)


@dataclass(frozen=True)
class Reunion:
    # Payments and corrections that had been entered again, and now count once.
    repeats: Sequence[Entry] = ()
    # Corrections of the same amount on both sides, for other reasons. Both hold.
    lookalikes: Sequence[Entry] = ()
    # Open lines that turned out to be in another batch as well.
    cancelled: Sequence[batches.Line] = ()


def repeat_undoings(target: Connection, one: Ledger, other: Ledger) -> None:
    """Whoever entered a lost decision again, and then took it back, has taken back the first as well."""
    e = schema.ledger.c
    undone = set(target.scalars(select(e.label).where(e.kind == Kind.UNDO)))
    for own, theirs in ((one, other), (other, one)):
        again = (it for it in own.values() if it.id in undone and it.id not in theirs and it.kind in _BY_HAND)
        taken_back = {_gist(it): it.at for it in sorted(again, key=lambda it: it.at)}
        firsts = (
            it for it in theirs.values() if it.kind in _BY_HAND and it.id not in own and it.id not in undone
        )
        _undo(target, [it for it in firsts if it.at < taken_back.get(_gist(it), 0)])


def _gist(entry: Entry) -> tuple[object, ...]:
    reason = entry.note if entry.kind == Kind.CORRECTION else entry.label
    return entry.kind, entry.participant, entry.cents, folded(reason)


def _undo(target: Connection, entries: list[Entry]) -> None:
    ledger.record_all(target, Kind.UNDO, ({"participant": it.participant, "label": it.id} for it in entries))


def reunite(target: Connection, one: Ledger, other: Ledger) -> Reunion:
    """Both are in `target` by now."""
    sides = [
        [entry for key, entry in own.items() if entry.kind in ledger.MONEY and key not in theirs]
        for own, theirs in ((one, other), (other, one))
    ]
    if not all(sides):
        return Reunion()
    holding = set(target.scalars(select(schema.ledger.c.id).where(ledger.in_force())))
    pairs = list(_twins(*([entry for entry in side if entry.id in holding] for side in sides)))
    repeats = [again for first, again in pairs if folded(first.note) == folded(again.note)]
    lookalikes = [again for first, again in pairs if folded(first.note) != folded(again.note)]
    _count_once(target, repeats)
    return Reunion(repeats, lookalikes, batches.cancel_the_overdrawn(target))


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


def _count_once(target: Connection, repeats: list[Entry]) -> None:
    _undo(target, repeats)
    # Undoing a payment opens its line, and these were never meant to be pasted.
    reopened = {(it.label, it.participant) for it in repeats}
    for number in batches.open_numbers(target):
        batch = batches.batch(target, number)
        lines = [line for line in batch.lines if (batch.key, line.participant) in reopened]
        batches.settle(target, batch, Kind.CANCELLATION, lines)
