"""A participant's own decision to stop, or to have their answers erased."""

from sqlalchemy import Connection

from webexp.decisions import erasure, standing
from webexp.participation.participant import find_run
from webexp.storage import ledger
from webexp.storage.ledger import Kind


def stop(connection: Connection, token: str, *, wants_erasure: bool) -> None:
    run = find_run(connection, token)
    row = run.row
    if wants_erasure and run.is_first_tab:
        erasure.erase(connection, row.id)
        return
    if wants_erasure and not row.erased and row.ruling != standing.ERASED:
        # Anyone can guess an ID, so the experimenter has the last word.
        ledger.record(connection, Kind.ERASURE_REQUEST, row.id)
    elif not wants_erasure and row.ended_at is None:
        ledger.record(connection, Kind.WITHDRAWAL, row.id)
    standing.uphold(connection, [row.id])
