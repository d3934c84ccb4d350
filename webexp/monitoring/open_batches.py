"""The open batches, as far as a page shows them: a batch may have 20,000 lines."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from webexp.decisions import accounts, batches
from webexp.decisions.batches import Line
from webexp.storage import ledger, schema
from webexp.storage.designs import study_row
from webexp.storage.ledger import Kind

_e = schema.ledger.c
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
    no_longer_owed: list[Line]
    waiting: Total
    paid: Total
    # Several lists that 0.1.0 printed, of which some may be paid.
    is_mixed: bool
    lost_people: int


def cached_open_numbers(connection: Connection) -> list[int]:
    """Every page asks for them."""
    database = study_row(connection).database_id
    entries = connection.scalar(select(func.count()).select_from(schema.ledger)) or 0
    known = _known.get(database)
    if known is None or known[0] != entries:
        known = _known[database] = entries, batches.open_numbers(connection)
    return known[1]


def next_part(connection: Connection) -> NextPart | None:
    """The first lines that are still open, in the first batch that has any."""
    if not (numbers := cached_open_numbers(connection)):
        return None
    key, opened_at = batches.overview(connection)[numbers[0] - 1]
    lines = batches.lines_of(connection, key, accounts.is_open_line(), batches.PART_LINES)
    totals = select(func.count(), func.coalesce(func.sum(_e.cents), 0)).where(_e.label == key)
    waiting, paid = (
        Total(*connection.execute(totals.where(which)).one())
        for which in (accounts.is_open_line(), (_e.kind == Kind.PAYMENT) & ledger.in_force())
    )
    is_mixed = not key and bool(batches.mix_up(connection, batches.batch(connection, numbers[0])))
    no_longer_owed = batches.no_longer_owed(connection, lines)
    return NextPart(
        numbers[0],
        opened_at,
        lines,
        no_longer_owed,
        waiting,
        paid,
        is_mixed,
        batches.lost_lines(connection, key),
    )
