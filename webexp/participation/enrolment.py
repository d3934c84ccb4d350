"""Lets people in: a new run in a balanced condition, or the run they already have."""

import secrets
import time
from random import SystemRandom

from sqlalchemy import Connection, Row, func, insert, select, update

from webexp.participation.participant import Run, change, find_person, find_run, forget_id, is_active
from webexp.participation.steps import FIRST
from webexp.storage import schema
from webexp.storage.designs import load_design, study_row
from webexp.storage.schema import participants
from webexp.study.design import Design

_random = SystemRandom()


class Closed(Exception):
    """The study takes no newcomers."""


class TermsChanged(Exception):
    """The design was replaced while the consent page was open."""


def consent(
    connection: Connection, recruiter_id: str | None, visit: str | None, design_seen: str | None
) -> Run:
    study = study_row(connection, lock=True)
    if run := _same_form_again(connection, recruiter_id, visit) or resume(connection, recruiter_id):
        return run
    taken = slots_taken(connection, study)
    if not has_room(study, taken):
        raise Closed
    if design_seen not in (None, study.design):
        raise TermsChanged
    names = [condition.name for condition in load_design(connection, study.design).conditions]
    _random.shuffle(names)  # so that ties fall at random
    condition = min(names, key=lambda name: taken.get(name, 0))
    _tally(connection, study, condition, +1)
    return _begin(connection, study.design, condition, recruiter_id=recruiter_id, visit=visit)


def preview(connection: Connection, condition: str) -> Run:
    return _begin(connection, study_row(connection).design, condition, preview=True, exclusion="preview")


def mark_as_preview(connection: Connection, name: str) -> None:
    """For the experimenter's own run through the study link: it gives up its slot, its pay and its ID."""
    study = study_row(connection, lock=True)
    row = find_person(connection, name).row
    if not row.preview:
        _tally(connection, study, row.condition, -1)
        change(connection, row.id, preview=True, exclusion="preview")
        forget_id(connection, row)


def resume(connection: Connection, recruiter_id: str | None) -> Run | None:
    """IDs can be guessed, so an unfinished run that was reached by its ID is trusted less from then on."""
    token = token_of(connection, recruiter_id)
    if token is None:
        return None
    run = find_run(connection, token)
    if run.row.ended_at is None:
        change(connection, run.row.id, resumed=True, seen_at=time.time())
    return run


def token_of(connection: Connection, recruiter_id: str | None) -> str | None:
    if recruiter_id is None:
        return None
    return connection.scalar(select(participants.c.token).where(participants.c.recruiter_id == recruiter_id))


def slots_taken(connection: Connection, study: Row) -> dict[str, int]:
    if not study.recruitment["refill"]:
        return study.consented
    holds_a_slot = ~participants.c.preview & (participants.c.exclusion.is_(None) | is_active(time.time()))
    counts = select(participants.c.condition, func.count()).where(holds_a_slot).group_by("condition")
    return dict(connection.execute(counts).all())


def has_room(study: Row, taken: dict[str, int]) -> bool:
    cap = study.recruitment["cap"]
    return not study.closed and (cap is None or sum(taken.values()) < cap)


def set_closed(connection: Connection, closed: bool) -> None:
    connection.execute(update(schema.study).values(closed=closed))


def _tally(connection: Connection, study: Row, condition: str, step: int) -> None:
    consented = study.consented | {condition: study.consented.get(condition, 0) + step}
    connection.execute(update(schema.study), {"consented": consented})


def _same_form_again(connection: Connection, recruiter_id: str | None, visit: str | None) -> Run | None:
    if visit is None:
        return None
    token = connection.scalar(
        select(participants.c.token).where(
            participants.c.visit == visit,
            participants.c.recruiter_id == recruiter_id,
            participants.c.step == FIRST,
            participants.c.ended_at.is_(None),
        )
    )
    return find_run(connection, token) if token else None


def _begin(connection: Connection, design_id: str, condition: str, **details: object) -> Run:
    now, token = time.time(), secrets.token_urlsafe(18)
    row = {
        "id": "p" + secrets.token_hex(6),
        "token": token,
        "design": design_id,
        "condition": condition,
        "step": FIRST,
        "preview": False,
        "exclusion": "incomplete",
        "started_at": now,
        "seen_at": now,
        **_shuffled_trials(load_design(connection, design_id)),
    }
    connection.execute(insert(participants), row | details)
    return find_run(connection, token)


def _shuffled_trials(design: Design) -> dict[str, object]:
    sides = list("01" * (design.trials // 2) + _random.choice("01") * (design.trials % 2))
    _random.shuffle(sides)
    return {
        "triplets": _random.sample(range(len(design.triplets)), design.trials),
        "weak_first": "".join(sides),
    }
