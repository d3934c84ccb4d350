"""Erasing answers, and removing recruiter IDs. Neither can be undone."""

import time

from sqlalchemy import Connection, bindparam, func, select, update
from werkzeug.datastructures import MultiDict

from stimuli.errors import InputError
from webexp.decisions import accounts, batches, door, reconciliation, standing
from webexp.participation.participant import find_person, find_run, is_active
from webexp.participation.questions import record_demographics
from webexp.storage import ledger, schema
from webexp.storage.designs import study_row
from webexp.storage.ledger import Entry, Kind
from webexp.storage.schema import participants
from webexp.study.recruiters import without_ids

_p = participants.c


def erase(connection: Connection, name: str, reason: str = standing.ERASED) -> bool:
    """False if there was nothing left to erase."""
    row = find_person(connection, name).row
    if not row.erased:
        ledger.record(connection, Kind.ERASURE, row.id, label=reason)
        standing.uphold(connection, [row.id])
    return not row.erased


def finish(connection: Connection, token: str, form: MultiDict) -> None:
    """Takes the last form, and erases the run if it gives the age of a minor."""
    if record_demographics(connection, token, form):
        erase(connection, find_run(connection, token).row.id, reason="age")


def waiting_requests(connection: Connection) -> list[Entry]:
    """`erase` grants one, and undoing its decision declines it."""
    unerased = schema.ledger.c.participant.in_(select(_p.id).where(_p.withheld))
    return ledger.entries(
        connection, schema.ledger.c.kind == Kind.ERASURE_REQUEST, unerased, ledger.in_force()
    )


def returners(connection: Connection) -> list[str]:
    """Those whose answers go with the IDs."""
    return list(connection.scalars(select(_p.id).where(_p.withheld, _p.ruling == standing.RETURNED)))


def obstacles_to_removal(connection: Connection, *, unreviewed: bool = False) -> list[str]:
    """Why removing the IDs now would cost someone their pay or their say."""
    active = connection.scalar(select(func.count()).where(is_active(time.time()), ~_p.preview))
    counts = {
        "People still taking part: {}. Close the study, and wait until they finish.": active,
        "Not yet compared with Prolific's export, which tells who has withdrawn: {}. "
        "Review that first.": not unreviewed and reconciliation.unreviewed(connection),
        "People still owed a bonus: {}. Pay them first.": len(accounts.owed(connection)),
        "Requests for erasure that wait for you: {}. Grant or decline them first.": len(
            waiting_requests(connection)
        ),
        "Lines in an open batch: {}. Mark it as paid, or cancel it.": batches.open_line_count(connection),
    }
    return [text.format(count) for text, count in counts.items() if count]


def remove_ids(connection: Connection, *, unreviewed: bool = False) -> int:
    """Also closes the study for good, and erases those who returned it. Returns how many IDs went."""
    study_row(connection, lock=True)  # or someone could consent after we have looked
    if obstacles := obstacles_to_removal(connection, unreviewed=unreviewed):
        raise InputError("\n".join(obstacles))
    door.close(connection)
    last_arrival = connection.scalar(select(func.max(_p.started_at))) or 0  # the clock may have stepped back
    ledger.record(connection, Kind.ID_REMOVAL, at=max(time.time(), last_arrival))
    return uphold_removal(connection)


def uphold_removal(connection: Connection) -> int:
    """Someone whom a restore brings back with a bonus owed keeps their ID until they are paid."""
    removal = ledger.latest(connection, Kind.ID_REMOVAL)
    if removal is None:
        return 0
    owed = {account.id for account in accounts.owed(connection)}
    earlier = select(_p.id, _p.recruiter_id, _p.strategy_text, _p.ended_at)
    people = connection.execute(earlier.where(_p.started_at <= removal.at)).all()
    changes = [
        {
            "person": row.id,
            "strategy_text": row.strategy_text and without_ids(row.strategy_text, row.recruiter_id),
        }
        for row in people
        if row.recruiter_id and row.id not in owed
    ]
    if changes:
        forget = (
            update(participants).where(_p.id == bindparam("person")).values(recruiter_id=None, id_key=None)
        )
        connection.execute(forget, changes)
    returned = returners(connection)
    ledger.record_all(
        connection, Kind.ERASURE, ({"participant": one, "label": standing.RETURNED} for one in returned)
    )
    standing.uphold(connection, [*returned, *(row.id for row in people if row.ended_at is None)])
    return len(changes)
