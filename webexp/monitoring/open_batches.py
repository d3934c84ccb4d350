"""The open batches, as far as a page shows them: a batch may have 20,000 lines."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from webexp.decisions import accounts, batches
from webexp.decisions.batches import Line
from webexp.storage import ledger, schema
from webexp.storage.designs import current_recruiter, study_row
from webexp.storage.ledger import Kind

_e, _p = schema.ledger.c, schema.participants.c
# Per database: how many entries its ledger had, and what was open then. Entries are only ever added.
_known: dict[str, tuple[int, list[int]]] = {}


@dataclass(frozen=True)
class Total:
    people: int
    cents: int


@dataclass(frozen=True)
class NextPart:
    number: int
    opened_at: float
    lines: list[Line]
    # Of people who have become previews since, or whose runs a restore did not find.
    no_longer_owed: list[Line]
    waiting: Total
    paid: Total


def open_numbers(connection: Connection) -> list[int]:
    database = study_row(connection).database_id
    entries = connection.scalar(select(func.count()).select_from(schema.ledger)) or 0
    known = _known.get(database)
    if known is None or known[0] != entries:
        known = _known[database] = entries, batches.open_numbers(connection)
    return known[1]


def next_part(connection: Connection) -> NextPart | None:
    """The first lines that are still open, in the first batch that has any."""
    if not (numbers := open_numbers(connection)):
        return None
    key, opened_at = batches.overview(connection)[numbers[0] - 1]
    rows = connection.execute(
        select(_e.participant, _p.recruiter_id, _e.cents, func.count().over(), func.sum(_e.cents).over())
        .outerjoin_from(schema.ledger, schema.participants, _p.id == _e.participant)
        .where(_e.label == key, accounts.is_open_line())
        .order_by(_p.started_at, _e.participant, _e.at)
        .limit(batches.PART_LINES)
    ).all()
    spelt = current_recruiter(connection).payable_id
    lines = [Line(who, name and (spelt(name) or name), cents) for who, name, cents, *_ in rows]
    theirs = connection.execute(accounts.accounts([line.participant for line in lines]))
    due = {one.id for one in theirs if one.owed > 0 and one.recruiter_id and not one.preview}
    paid = select(func.count(), func.coalesce(func.sum(_e.cents), 0))
    paid = paid.where(_e.label == key, _e.kind == Kind.PAYMENT, ledger.in_force())
    doubtful = [line for line in lines if line.participant not in due]
    return NextPart(
        numbers[0], opened_at, lines, doubtful, Total(*rows[0][3:]), Total(*connection.execute(paid).one())
    )
