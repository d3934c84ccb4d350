"""Finds the batch that a saved bonus list was printed from. Only its lines decide that, never a time."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection, select

from stimuli.errors import InputError
from webexp.decisions import accounts, batches
from webexp.decisions.batches import CANCELLED, OPEN, PAID, Batch, Line, Settled
from webexp.decisions.bonus_list import SavedLine, SavedList
from webexp.storage import schema
from webexp.storage.designs import current_currency
from webexp.storage.ledger import Kind
from webexp.study.money import plain
from webexp.study.recruiters import id_key

Key = tuple[str, int]


def mark_paid(connection: Connection, paid: SavedList, number: int | None = None) -> Settled:
    """Settles the lines that the file holds, once. With a `number`, they are a new payment in that batch."""
    runs = Counter(connection.scalars(select(schema.participants.c.id_key)))
    saved = paid.lines(runs, current_currency(connection))
    strangers = [line for line in saved if line.id_key not in runs]
    # A line whose ID we no longer have, as that of a preview in 0.1.0, is known by its amount alone.
    wanted = Counter((line.id_key if line.id_key in runs else "", line.cents) for line in saved)
    numbers = range(1, len(batches.overview(connection)) + 1) if number is None else [number]
    every = [batches.batch(connection, one, with_superseded=True) for one in numbers]
    fitting = [one for one in every if wanted <= _keys(one.having(OPEN) + one.having(PAID))]
    if strangers and (not fitting or strangers == saved):
        raise InputError(
            f"{strangers[0].place}: nobody in this study has the ID {strangers[0].name!r}. Use the list as "
            "it was printed (a spreadsheet can turn 007 into 7), or mark its batch by number, with --paid. "
            "If they came after a backup that you restored, take that line out until they are back."
        )
    if not fitting:
        _refuse_what_a_batch_knows(connection, saved, every)
        if number is not None:
            raise InputError(f"{paid.path} is not from batch {number}. Check the number.")
        return batches.pay_at_once(connection, _as_owed(connection, saved))
    if number is None:
        _refuse_a_double_meaning(paid, saved, wanted, fitting)
    return batches.settle(connection, fitting[-1], Kind.PAYMENT, _pick(fitting[-1], wanted))


def _refuse_a_double_meaning(
    paid: SavedList, saved: list[SavedLine], wanted: Counter[Key], fitting: list[Batch]
) -> None:
    unpaid = [one for one in fitting if wanted & _keys(one.having(OPEN))]
    if not unpaid:
        return
    batch = unpaid[-1]
    if len(fitting) > 1:
        names = " and ".join(f"batch {one.number} ({one.state})" for one in fitting)
        raise InputError(
            f"{paid.path} fits {names}, so it does not tell which you paid. "
            f"If you have paid these lines from batch {batch.number}, add --paid {batch.number}."
        )
    # All that 0.1.0 paid and printed is one batch, so a line can be in that twice.
    twice = _keys(batch.having(PAID)) & _keys(batch.having(OPEN)) & (_keys(batch.lines) - wanted)
    if line := next((line for line in saved if (line.id_key, line.cents) in twice), None):
        raise InputError(
            f"{line.place}: {line.name} was paid this amount before, and is listed for it again. If you have "
            f"paid all of this file anew, add --paid {batch.number}. If not, take that line out."
        )


def _key(line: Line) -> Key:
    return id_key(line.recruiter_id or ""), line.cents


def _keys(lines: Iterable[Line]) -> Counter[Key]:
    return Counter(map(_key, lines))


def _pick(batch: Batch, wanted: Counter[Key]) -> list[Line]:
    picked, left = [], wanted.copy()
    for line in batch.having(OPEN) + batch.having(PAID):
        if left[_key(line)] > 0:
            left[_key(line)] -= 1
            picked.append(line)
    return picked


def _refuse_what_a_batch_knows(connection: Connection, saved: list[SavedLine], every: list[Batch]) -> None:
    """A file that fits no batch, and yet touches one, is mistyped, mixed up or out of date."""
    currency = current_currency(connection)
    # Nobody could have pasted the cancelled lines of a batch that was never printed.
    known = {
        _key(line): (one.number, line.state)
        for one in every
        for line in (one.having(PAID) if one.key.startswith(batches.UNPRINTED) else one.lines)
    }
    waiting = {_key(line)[0]: (one.number, line.cents) for one in every for line in one.having(OPEN)}
    for line in saved:
        number, state = known.get((line.id_key, line.cents), (0, ""))
        if state == CANCELLED:
            raise InputError(
                f"{line.place} is from batch {number}, which was cancelled. If you paid it, undo that first."
            )
        if not state and line.id_key in waiting:
            number, amount = waiting[line.id_key]
            raise InputError(
                f"{line.place}: the open batch {number} has {plain(amount, currency)} for {line.name}, not "
                f"{plain(line.cents, currency)}. Mark the list as it was printed, or cancel that batch first."
            )
    listed = [line for line in saved if (line.id_key, line.cents) in known]
    if listed:
        number = known[listed[0].id_key, listed[0].cents][0]
        odd = next((one for one in saved if known.get((one.id_key, one.cents), (0,))[0] != number), saved[-1])
        raise InputError(
            f"{odd.place} does not match batch {number}, though other lines do. Mark one list at a time, "
            "or take that line out and mark it by itself."
        )


def _as_owed(connection: Connection, saved: list[SavedLine]) -> list[Line]:
    """For a list whose batch was lost with a database, or for someone who was paid in another way."""
    currency, due = current_currency(connection), accounts.owed(connection)
    lines = []
    by_key = {one.id_key: one for one in sorted(due, key=lambda one: one.owed)}
    for line in saved:
        person = by_key.pop(line.id_key, None)
        if person is None or line.cents > person.owed:
            owed = plain(person.owed if person else 0, currency)
            raise InputError(
                f"{line.place}: {plain(line.cents, currency)} is more than the {owed} owed to {line.name}. "
                "If you paid it before a database was lost, add --before-loss. If you chose to pay more, add "
                "the rest with `webexp correct`."
            )
        lines.append(Line(person.id, line.name, line.cents))
    return lines
