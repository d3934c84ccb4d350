"""Stopping early, erasing answers, and removing recruiter IDs."""

import time
from collections.abc import Mapping

from sqlalchemy import Connection, delete, func, select, update

from stimuli.errors import InputError
from webexp.decisions import payments
from webexp.participation.enrolment import set_closed
from webexp.participation.participant import Run, change, find_run, forget_id, is_active
from webexp.participation.questions import record_demographics
from webexp.storage import ledger
from webexp.storage.designs import study_row
from webexp.storage.schema import participants, trials

# What stays is what it takes to pay someone, bar a retake and count them in the flow.
_BLANK = {
    **dict.fromkeys(("strategy_text", "age", "gender", "country", "first_language", "politics"), None),
    **dict.fromkeys(("intent", "intent_rt_ms"), None),
    **dict.fromkeys(("switched_tab", "pasted", "automated"), False),
    **dict.fromkeys(("fast_answers", "first_side_answers"), 0),
    "results": "",
}


def stop(connection: Connection, token: str, *, wants_erasure: bool) -> bool:
    """The participant's own request. True if answers were erased."""
    run = find_run(connection, token)
    if wants_erasure and not run.row.resumed:
        return erase(connection, run)
    if run.row.ended_at is None:
        change(connection, run.row.id, exclusion=run.exclusion_for("withdrawn"), ended_at=time.time())
    return False


def finish(connection: Connection, token: str, form: Mapping[str, str]) -> bool:
    """Takes the last form. True if its age erased the run."""
    is_minor = record_demographics(connection, token, form)
    return is_minor and erase(connection, find_run(connection, token), reason="age")


def erase(connection: Connection, run: Run, reason: str = "erased") -> bool:
    """False if there was nothing left to erase. Call `Database.scrub` after the commit."""
    if run.row.erased:
        return False
    blank(connection, run, reason)
    ledger.record(connection, "erasure", run.row.id, note=reason)
    return True


def blank(connection: Connection, run: Run, reason: str) -> None:
    row = run.row
    connection.execute(delete(trials).where(trials.c.participant == row.id))
    exclusion = run.exclusion_for(reason)
    change(
        connection, row.id, erased=True, exclusion=exclusion, ended_at=row.ended_at or time.time(), **_BLANK
    )


def remove_ids(connection: Connection) -> int:
    """Refuses while that would cost someone their pay."""
    study_row(connection, lock=True)
    inside = select(func.count()).where(is_active(time.time()), ~participants.c.preview)
    if active := connection.scalar(inside):
        raise InputError(
            f"{active} people are still taking part. Close the study, and wait until they finish."
        )
    if owed := payments.owed(connection):
        raise InputError(f"{len(owed)} people are still owed a bonus. Pay them first: see `webexp bonuses`.")
    ledger.record(connection, "id_removal", None)
    # Without IDs, nobody could be kept from a retake.
    set_closed(connection, True)
    return blank_ids(connection, before=time.time())


def blank_ids(connection: Connection, before: float) -> int:
    p = participants.c
    named = p.recruiter_id.is_not(None) & (p.started_at <= before)
    # An unfinished run ends too, because further work could not be paid.
    connection.execute(update(participants).where(named, p.ended_at.is_(None)).values(ended_at=p.seen_at))
    people = connection.execute(select(p.id, p.recruiter_id, p.strategy_text).where(named)).all()
    for row in people:
        forget_id(connection, row)
    return len(people)
