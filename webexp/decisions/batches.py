"""Bonuses are paid in numbered batches. A batch never changes, and is open until it is paid or cancelled."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import ColumnElement, Connection, Row, func, select

from stimuli.errors import InputError
from webexp.decisions import accounts
from webexp.storage import ledger, schema
from webexp.storage.designs import current_recruiter
from webexp.storage.ledger import Kind
from webexp.storage.schema import participants

# The most lines that Prolific advises pasting at a time.
PART_LINES = 200
# Begins the key of a batch that only records what was paid from a lost list, or in another way.
UNPRINTED = "unprinted-"

OPEN, PAID, CANCELLED = "open", "paid", "cancelled"
STATES = {Kind.LISTING: OPEN, Kind.PAYMENT: PAID, Kind.CANCELLATION: CANCELLED}

_entry = schema.ledger.c


@dataclass(frozen=True)
class Line:
    participant: str
    recruiter_id: str | None  # None once the IDs are removed, or if the run was lost with a database
    cents: int
    state: str = OPEN


@dataclass(frozen=True)
class Batch:
    number: int
    key: str  # the label of its entries
    opened_at: float
    lines: list[Line]

    def having(self, state: str) -> list[Line]:
        return [line for line in self.lines if line.state == state]

    @property
    def state(self) -> str:
        return next(state for state in (OPEN, PAID, CANCELLED) if self.having(state))


@dataclass(frozen=True)
class Debts:
    listable: list[Line]
    # Their IDs cannot be the recruiter's, and one such line would spoil a whole list.
    apart: list[Line]


@dataclass(frozen=True)
class Settled:
    number: int  # 0 if no batch was touched
    lines: list[Line]
    repeated: list[Line]  # already recorded, so not counted again
    decision: str


def debts(connection: Connection) -> Debts:
    """All that is owed, also what an open batch lists. It opens nothing."""
    recruiter, found = current_recruiter(connection), Debts([], [])
    # 0.1.0 listed any ID, and nobody may be offered for payment in two places.
    listed = select(_entry.participant).where(_entry.label == "", accounts.is_open_line())
    inherited = set(connection.scalars(listed))
    for one in accounts.owed(connection):
        name = recruiter.payable_id(one.recruiter_id) or (one.recruiter_id if one.id in inherited else None)
        (found.listable if name else found.apart).append(Line(one.id, name or one.recruiter_id, one.owed))
    return found


def overview(connection: Connection) -> list[Row]:
    """Each batch's `key` and `opened_at`. The first is batch 1."""
    query = select(_entry.label.label("key"), func.min(_entry.at).label("opened_at"))
    grouped = query.where(_entry.kind.in_(ledger.BATCHED)).group_by(_entry.label)
    return list(connection.execute(grouped.order_by(func.min(_entry.position), "opened_at", "key")))


def open_numbers(connection: Connection) -> list[int]:
    """Only undoing a mark makes it more than one."""
    keys = set(connection.scalars(select(_entry.label).where(accounts.is_open_line()).distinct()))
    return [n for n, one in enumerate(overview(connection), 1) if one.key in keys] if keys else []


def open_line_count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(accounts.is_open_line())) or 0


def batch(connection: Connection, number: int, *, with_superseded: bool = False) -> Batch:
    known = overview(connection)
    if not 1 <= number <= len(known):
        last = f"The last is {len(known)}." if known else "None has been opened."
        raise InputError(f"There is no batch {number}. {last}")
    key, opened_at = known[number - 1]
    settled = _entry.kind.in_((Kind.PAYMENT, Kind.CANCELLATION)) & ledger.in_force()
    is_open = accounts.is_unsettled_line() if with_superseded else accounts.is_open_line()
    return Batch(number, key, opened_at, lines_of(connection, key, settled | is_open))


def lines_of(
    connection: Connection, key: str, which: ColumnElement[bool], limit: int | None = None
) -> list[Line]:
    rows = connection.execute(
        select(_entry.participant, participants.c.recruiter_id, _entry.cents, _entry.kind)
        .outerjoin_from(schema.ledger, participants, participants.c.id == _entry.participant)
        .where(_entry.label == key, which)
        .order_by(participants.c.started_at, _entry.participant, _entry.at)
        .limit(limit)
    )
    spelt = current_recruiter(connection).payable_id
    return [Line(who, name and (spelt(name) or name), cents, STATES[kind]) for who, name, cents, kind in rows]


def open_batch(connection: Connection) -> Batch | None:
    """The batch that is open, or else a new one. None if nobody can be listed."""
    if numbers := open_numbers(connection):
        return batch(connection, numbers[0])
    lines = debts(connection).listable
    return new_batch(connection, lines) if lines else None


def new_batch(connection: Connection, lines: Sequence[Line], prefix: str = "") -> Batch:
    key = prefix + secrets.token_hex(8)
    details = ({"participant": line.participant, "cents": line.cents, "label": key} for line in lines)
    number = len(overview(connection)) + 1
    decision = ledger.record_all(connection, Kind.LISTING, details)
    opened_at = connection.scalars(select(_entry.at).where(_entry.decision == decision).limit(1)).one()
    return Batch(number, key, opened_at, list(lines))


def no_longer_owed(connection: Connection, lines: Sequence[Line]) -> list[Line]:
    """Those that list more than is owed, as for a preview, or where a restore lacks part of a run."""
    people = [line.participant for line in lines] if len(lines) <= PART_LINES else None
    due = {one.id: one.owed for one in connection.execute(accounts.payable(people))}
    return [line for line in lines if line.cents > due.get(line.participant, 0)]


def mix_up(connection: Connection, listed: Batch) -> str | None:
    """A warning, if the batch holds several lists that 0.1.0 printed and nobody marked."""
    printings = select(func.count(_entry.at.distinct())).where(
        _entry.label == "", accounts.is_unsettled_line()
    )
    if listed.key or (connection.scalar(printings) or 0) < 2:
        return None
    return (
        f"Batch {listed.number} holds several lists that 0.1.0 printed, and only you know which were paid. "
        "Mark each of those by its file, with `webexp bonuses DIR --mark-paid FILE`, and cancel the rest."
    )


def lost_lines(connection: Connection, key: str) -> int:
    """The open ones of people whom a restore lacks. A list without them could pass for the whole batch."""
    is_lost = _entry.participant.not_in(select(participants.c.id))
    return (
        connection.scalar(select(func.count()).where(_entry.label == key, is_lost, accounts.is_open_line()))
        or 0
    )


def mark_paid(connection: Connection, number: int, people: Sequence[str] | None = None) -> Settled:
    """The batch's open lines, or those of `people`. Marking twice changes nothing."""
    found = batch(connection, number)
    if found.state == CANCELLED:
        raise InputError(f"Batch {number} was cancelled. If you did pay it, undo that first.")
    if people is None and found.state == PAID and found.having(CANCELLED):
        raise InputError(f"The rest of batch {number} was cancelled. If you did pay that too, undo it first.")
    if warning := mix_up(connection, found):
        raise InputError(warning)
    wanted = None if people is None else set(people)
    lines = [line for line in found.lines if wanted is None or line.participant in wanted]
    return settle(connection, found, Kind.PAYMENT, lines)


def mark_paid_apart(connection: Connection, participant: str, cents: int) -> Settled:
    """For someone whom no batch can list, and who was paid all that they are owed in another way."""
    lines = [
        line for line in debts(connection).apart if (line.participant, line.cents) == (participant, cents)
    ]
    if not lines:
        raise InputError("That amount is no longer what they are owed. It may be recorded already.")
    return pay_at_once(connection, lines)


def pay_at_once(connection: Connection, lines: Sequence[Line]) -> Settled:
    new = new_batch(connection, lines, UNPRINTED)
    return settle(connection, new, Kind.PAYMENT, new.lines)


def cancel(connection: Connection, number: int) -> Settled:
    """Gives up the open lines. What they listed stays owed, and goes into the next batch."""
    found = batch(connection, number)
    if found.state == PAID and not found.having(CANCELLED):
        raise InputError(f"Batch {number} is marked as paid. If it was not, undo that first.")
    return settle(connection, found, Kind.CANCELLATION, found.lines)


def cancel_unprinted(connection: Connection) -> None:
    """Undoing a payment opens its lines, and these were never meant to be pasted."""
    known = overview(connection)
    for number in open_numbers(connection):
        if known[number - 1].key.startswith(UNPRINTED):
            cancel(connection, number)


def settle(connection: Connection, found: Batch, kind: Kind, lines: Sequence[Line]) -> Settled:
    fresh = [line for line in lines if line.state == OPEN]
    undone = connection.scalar(select(func.count()).where(_entry.label == found.key, ~ledger.in_force()))
    # A mark that was lost with its database, made again and then restored is still one mark.
    mark = sha256(f"{kind} {found.key} {undone}".encode()).hexdigest()[:12]
    details = (
        {
            "id": f"{mark}{line.participant}-{line.cents}",
            "participant": line.participant,
            "cents": line.cents,
            "label": found.key,
        }
        for line in fresh
    )
    repeated = [line for line in lines if line.state == STATES[kind]]
    return Settled(found.number, fresh, repeated, ledger.record_all(connection, kind, details))
