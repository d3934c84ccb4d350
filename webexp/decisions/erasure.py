"""Erasing answers, and removing recruiter IDs. Neither can be undone."""

import time
from collections.abc import Mapping

from sqlalchemy import Connection, Row, bindparam, func, select, update

from stimuli.errors import InputError
from webexp.decisions import accounts, batches, door, reconciliation, standing
from webexp.participation.participant import find_person, find_run, is_active
from webexp.participation.questions import record_answers
from webexp.participation.steps import Page
from webexp.storage import ledger, schema
from webexp.storage.designs import load_design, study_row
from webexp.storage.ledger import Entry, Kind
from webexp.storage.schema import participants
from webexp.study.design import Design
from webexp.study.recruiters import without_ids

_p = participants.c


def erase(connection: Connection, name: str, reason: str = standing.ERASED) -> bool:
    """False if there was nothing left to erase."""
    row = find_person(connection, name).row
    if not row.erased:
        ledger.record(connection, Kind.ERASURE, row.id, label=reason)
        standing.uphold(connection, [row.id])
    return not row.erased


def finish(connection: Connection, token: str, form: Mapping[str, str]) -> None:
    """Takes the last form, and erases the run if it gives the age of a minor."""
    if record_answers(connection, token, form, Page.DEMOGRAPHICS):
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


def are_ids_gone(connection: Connection) -> bool:
    """A restore can bring some back after their removal."""
    left = select(_p.id).where(_p.id_key.is_not(None)).limit(1)
    return door.is_closed_for_good(connection) and not connection.scalar(left)


def uphold_removal(connection: Connection) -> int:
    """Someone whom a restore brings back with a bonus owed keeps their ID until they are paid."""
    removal = ledger.latest(connection, Kind.ID_REMOVAL)
    if removal is None:
        return 0
    owed = {account.id for account in accounts.owed(connection)}
    earlier = select(_p.id, _p.recruiter_id, _p.design, _p.strategy_text, _p.answers, _p.ended_at)
    people = connection.execute(earlier.where(_p.started_at <= removal.at)).all()
    changes = [
        {"person": row.id, **_texts_without_ids(row, load_design(connection, row.design))}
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


def _texts_without_ids(row: Row, design: Design) -> dict[str, object]:
    def cleaned(text: str | None) -> str | None:
        return text and without_ids(text, row.recruiter_id)

    typed = (one.name for one in design.questions if one.kind == "text" and one.name in row.answers)
    answers = row.answers | {name: list(map(cleaned, row.answers[name])) for name in typed}
    return {"strategy_text": cleaned(row.strategy_text), "answers": answers}
