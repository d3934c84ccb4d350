"""Whether the study takes newcomers."""

from sqlalchemy import Connection, update

from stimuli.errors import InputError
from webexp.storage import ledger, schema
from webexp.storage.designs import study_row
from webexp.storage.ledger import Kind


def close(connection: Connection) -> None:
    if not study_row(connection).closed:
        ledger.record(connection, Kind.CLOSE)
        uphold(connection)


def reopen(connection: Connection) -> None:
    if is_closed_for_good(connection):
        raise InputError(
            "The recruiter IDs have been removed, so people could take part and be paid again. "
            "To recruit more, start a new study from this one."
        )
    if study_row(connection).closed:
        ledger.record(connection, Kind.OPEN)
        uphold(connection)


def is_closed_for_good(connection: Connection) -> bool:
    return ledger.latest(connection, Kind.ID_REMOVAL) is not None


def uphold(connection: Connection) -> None:
    if last := ledger.latest(connection, Kind.CLOSE, Kind.OPEN, Kind.ID_REMOVAL):
        closed = last.kind != Kind.OPEN or is_closed_for_good(connection)
        connection.execute(update(schema.study).values(closed=closed))
