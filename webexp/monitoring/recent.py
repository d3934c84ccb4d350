"""The last decisions that still hold, without reading the thousands of entries that one may have."""

from sqlalchemy import Connection, func, select

from webexp.decisions.history import Decision, describe
from webexp.storage import ledger, schema
from webexp.storage.ledger import Kind

SHOWN = 15

_e = schema.ledger.c


def recent(connection: Connection, *kinds: Kind) -> list[tuple[Decision, int]]:
    """Newest first, each with its number of people."""
    query = select(func.min(_e.id), func.sum(_e.cents), func.count()).where(
        _e.kind.in_(kinds), ledger.in_force()
    )
    newest = query.group_by(_e.decision).order_by(func.max(_e.position).desc(), func.max(_e.at).desc())
    sums = {id: (int(cents), people) for id, cents, people in connection.execute(newest.limit(SHOWN))}
    samples = [one._replace(cents=sums[one.id][0]) for one in ledger.entries(connection, _e.id.in_(sums))]
    described = zip(describe(connection, samples), (sums[one.id][1] for one in samples), strict=True)
    return list(described)[::-1]
