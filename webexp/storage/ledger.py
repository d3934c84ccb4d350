"""The one record of decisions. Entries are only ever added, so two ledgers merge by their union."""

import json
import secrets
import time
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    FromClause,
    Insert,
    cast,
    column,
    func,
    insert,
    literal,
    select,
)

from webexp.storage.database import insert_many
from webexp.storage.schema import ledger


class Kind(StrEnum):
    # Money. The label of the first three names their batch.
    LISTING = auto()
    PAYMENT = auto()
    CANCELLATION = auto()
    CORRECTION = auto()
    # A person's standing. The label is an exclusion's or erasure's public reason, or the recruiter's status.
    EXCLUSION = auto()
    PREVIEW = auto()
    STATUS = auto()
    WITHDRAWAL = auto()
    ERASURE_REQUEST = auto()
    ERASURE = auto()
    # The study. A password's label is its hash, a plan's its text, and privacy's a question's name.
    CLOSE = auto()
    OPEN = auto()
    ID_REMOVAL = auto()
    PASSWORD = auto()
    PLAN = auto()
    PRIVACY = auto()
    EXPORT = auto()
    REPORT = auto()
    LOSS = auto()  # a backup was restored into an empty database
    # The label is the ID of the entry that no longer holds.
    UNDO = auto()


BATCHED = (Kind.LISTING, Kind.PAYMENT, Kind.CANCELLATION)
MONEY = (*BATCHED, Kind.CORRECTION)


class Entry(NamedTuple):
    id: str
    decision: str  # shared by the entries that one action made, and typed to undo them
    position: int  # orders decisions, whatever the clock does; 0 for those of 0.1.0
    kind: str
    participant: str | None
    cents: int
    label: str
    note: str  # private, and erased with the person
    at: float


ORDER = (ledger.c.position, ledger.c.at, ledger.c.id)


def record(connection: Connection, kind: Kind, participant: str | None = None, **details: Any) -> str:
    """Returns the decision's code."""
    return record_all(connection, kind, [{"participant": participant, **details}])


def record_all(connection: Connection, kind: Kind, details: Iterable[Mapping[str, Any]]) -> str:
    """One decision, with an entry for each of `details`."""
    decision = secrets.token_hex(5)
    shared = Entry("", decision, last_position(connection) + 1, kind, None, 0, "", "", time.time())._asdict()
    if (statement := _insertion(connection, shared, details)) is not None:
        connection.execute(statement)
    return decision


def _insertion(
    connection: Connection, shared: dict[str, Any], details: Iterable[Mapping[str, Any]]
) -> Insert | None:
    """One statement for all: answers wait meanwhile, and row by row they would wait far longer."""
    # Rows that come in the order of the indexes are stored several times faster.
    ordered = enumerate(sorted(details, key=lambda one: one.get("participant") or ""))
    rows = [shared | {"id": f"{shared['decision']}{number:06x}", **one} for number, one in ordered]
    if len(rows) < 2:
        return insert(ledger).values(rows[0]) if rows else None
    varying = [name for name, first in rows[0].items() if any(row[name] != first for row in rows)]
    listed = literal(json.dumps([[row[name] for name in varying] for row in rows]))
    if connection.dialect.name == "sqlite":
        source = func.json_each(listed).table_valued(column("value", JSON))
    else:
        source = func.json_array_elements(cast(listed, JSON)).table_valued(column("value", JSON))
    values: dict[str, Any] = {name: literal(value, ledger.c[name].type) for name, value in rows[0].items()}
    for index, name in enumerate(varying):
        values[name] = cast(source.c.value[index].as_string(), ledger.c[name].type)
    return insert_many(ledger, select(*values.values()).select_from(source))


def last_position(connection: Connection) -> int:
    return connection.scalar(select(func.max(ledger.c.position))) or 0


def entries(connection: Connection, *conditions: ColumnElement[bool]) -> list[Entry]:
    """Oldest first."""
    return list(map(Entry._make, connection.execute(select(ledger).where(*conditions).order_by(*ORDER))))


def ids(connection: Connection) -> set[str]:
    return set(connection.scalars(select(ledger.c.id)).all())


def erased(connection: Connection) -> set[str]:
    return set(connection.scalars(select(ledger.c.participant).where(ledger.c.kind == Kind.ERASURE)).all())


def latest(connection: Connection, *kinds: Kind) -> Entry | None:
    # Adding nothing keeps SQLite on the index of kinds, or it would walk through every later entry.
    order = (ledger.c.position + 0, *ORDER[1:])
    newest_first = select(ledger).where(ledger.c.kind.in_(kinds)).order_by(*(key.desc() for key in order))
    row = connection.execute(newest_first.limit(1)).first()
    return Entry._make(row) if row else None


def in_force(table: FromClause = ledger) -> ColumnElement[bool]:
    undo = ledger.alias()
    return table.c.id.not_in(select(undo.c.label).where(undo.c.kind == Kind.UNDO))
