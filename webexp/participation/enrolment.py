"""Lets people in: a new run in a balanced condition, or the run they already have."""

import secrets
import time
from hashlib import sha256
from random import Random, SystemRandom

from sqlalchemy import Connection, Row, insert, select, update

from webexp.participation import schedule
from webexp.participation.participant import INCOMPLETE, PREVIEW, Run, find_run, is_active
from webexp.participation.steps import FIRST
from webexp.storage import schema, slots
from webexp.storage.designs import load_design, study_row
from webexp.storage.schema import exclusion, participants
from webexp.study.recruiters import id_key

_random = SystemRandom()


class Closed(Exception):
    """The study takes no newcomers."""


class TermsChanged(Exception):
    """The design was replaced while the consent page was open."""


def consent(
    connection: Connection,
    recruiter_id: str | None,
    visit: str | None,
    design_seen: str | None,
    random: Random = _random,
) -> Run:
    """A rehearsal brings a seeded `random`."""
    study = study_row(connection, lock=True)
    if run := _same_form_again(connection, recruiter_id, visit) or resume(connection, recruiter_id):
        return run
    taken = slots_taken(connection, study)
    if not has_room(study, taken):
        raise Closed
    if design_seen not in (None, study.design):
        raise TermsChanged
    names = [condition.name for condition in load_design(connection, study.design).conditions]
    random.shuffle(names)  # so that ties fall at random
    condition = min(names, key=lambda name: taken.get(name, 0))
    consented = study.consented | {condition: study.consented.get(condition, 0) + 1}
    connection.execute(update(schema.study), {"consented": consented})
    key = recruiter_id and id_key(recruiter_id)
    return _begin(
        connection, study.design, condition, random, recruiter_id=recruiter_id, id_key=key, visit=visit
    )


def preview(connection: Connection, condition: str) -> Run:
    design = study_row(connection).design
    return _begin(connection, design, condition, _random, preview=True, outcome=PREVIEW, ruling=PREVIEW)


def resume(connection: Connection, recruiter_id: str | None) -> Run | None:
    """The run of someone who opens the study link again. It changes nothing, since IDs can be guessed."""
    token = token_of(connection, recruiter_id)
    return find_run(connection, token, lock=False) if token else None


def token_of(connection: Connection, recruiter_id: str | None) -> str | None:
    if recruiter_id is None:
        return None
    p = participants.c
    theirs = select(p.link_token).where(p.id_key == id_key(recruiter_id), ~p.preview)
    # Someone has two runs only after a lost database. One that they are still in comes first.
    return connection.scalar(theirs.order_by(p.ended_at.is_not(None), p.started_at))


def slots_taken(connection: Connection, study: Row) -> dict[str, int]:
    if not study.recruitment["refill"]:
        return study.consented
    return slots.count(connection, exclusion.is_(None) | is_active(time.time()))


def has_room(study: Row, taken: dict[str, int]) -> bool:
    cap = study.recruitment["cap"]
    return not study.closed and (cap is None or sum(taken.values()) < cap)


def _same_form_again(connection: Connection, recruiter_id: str | None, visit: str | None) -> Run | None:
    if visit is None:
        return None
    token = connection.scalar(
        select(participants.c.token).where(
            participants.c.visit == visit,
            participants.c.recruiter_id == recruiter_id,
            participants.c.step == FIRST,
            participants.c.ended_at.is_(None),
            ~participants.c.preview,
        )
    )
    return find_run(connection, token) if token else None


def _begin(connection: Connection, design_id: str, condition: str, random: Random, **details: object) -> Run:
    now, token = time.time(), secrets.token_urlsafe(18)
    row = {
        "id": f"p{random.getrandbits(48):012x}",
        "token": token,
        "link_token": sha256(token.encode()).hexdigest()[:24],
        "design": design_id,
        "condition": condition,
        "step": FIRST,
        "preview": False,
        "outcome": INCOMPLETE,
        "started_at": now,
        "seen_at": now,
        **schedule.draw(load_design(connection, design_id), condition, random),
    }
    connection.execute(insert(participants), row | details)
    return find_run(connection, token)
