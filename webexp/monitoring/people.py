"""Finds people. It reads neither condition nor score, so that no exclusion is chosen by its effect."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Row, case, func, or_, select

from webexp.decisions.standing import ERASED, RETURNED
from webexp.participation.participant import is_active
from webexp.participation.quality import FLAGS
from webexp.participation.steps import Step
from webexp.storage.schema import exclusion, participants, trials
from webexp.study.recruiters import id_key

PAGE = 100
MOST_FOUND = 200
STATES = {
    "active": "Active",
    "usable": "Finished, usable",
    "excluded": "Finished, excluded",
    "gone": "Dropped out",
    "preview": "Preview",
}

_p = participants.c
# An export calls both "erased", since it holds the answers of neither.
_why_left_out = case(((exclusion == ERASED) & ~_p.erased, "asked for erasure"), else_=exclusion)


@dataclass(frozen=True)
class Listing:
    rows: list[Row]
    total: int
    page: int
    pages: int


def state(now: float) -> ColumnElement[str]:
    return case(
        (_p.preview, "preview"),
        (exclusion.is_(None), "usable"),
        (_p.ruling == RETURNED, "gone"),
        (_p.step == Step.FINISHED, "excluded"),
        (is_active(now), "active"),
        else_="gone",
    )


def listing(connection: Connection, page: int, in_state: str, flag: str, only: Sequence[str]) -> Listing:
    """Newest first. `flag` may be "any", and a filter that is empty lets everyone through."""
    theirs = state(time.time())
    filters = [theirs == in_state] if in_state else []
    if tests := [one.test for one in FLAGS if flag in (one.name, "any")]:
        filters += [or_(*tests), _p.preview == (in_state == "preview")]  # as Watch counts them
    if only:
        filters.append(_p.id.in_(only))
    total = connection.scalar(select(func.count()).select_from(participants).where(*filters)) or 0
    size = MOST_FOUND if only else PAGE
    pages = max(-(-total // size), 1)
    page = min(max(page, 1), pages)
    order = (_p.started_at.desc(), _p.id)
    ids = select(_p.id).where(*filters).order_by(*order).offset((page - 1) * size).limit(size)
    query = select(_p.id, _p.recruiter_id, _p.started_at, theirs.label("state"))
    query = query.add_columns(_why_left_out.label("exclusion"), *(one.test.label(one.name) for one in FLAGS))
    return Listing(list(connection.execute(query.where(_p.id.in_(ids)).order_by(*order))), total, page, pages)


def summary(connection: Connection, pseudonym: str) -> Row:
    """One person's line of the listing."""
    return listing(connection, 1, "", "", [pseudonym]).rows[0]


def search(connection: Connection, text: str) -> list[str]:
    """The pseudonyms for one or more IDs or pseudonyms, or else for a part of one. At most one too many."""
    text = "".join(letter if letter.isprintable() else " " for letter in text).strip()
    whole = id_key(text)
    words = [id_key(word) for word in re.split(r"[\s,;]+", text)]
    part = _p.id_key.contains(whole, autoescape=True) | _p.id.contains(whole, autoescape=True)
    for match in (_p.id == whole, _p.id_key == whole, _p.id.in_(words) | _p.id_key.in_(words), part):
        if whole and (found := list(connection.scalars(select(_p.id).where(match).limit(MOST_FOUND + 1)))):
            return found
    return []


def tallies(connection: Connection, pseudonym: str) -> list[Row]:
    """For each block that the person has begun, in order."""
    t = trials.c
    counts = (func.count().filter(t[name]).label(name) for name in ("correct", "rewarded", "timed_out"))
    query = select(t.block, func.count().label("trials"), *counts).where(t.participant == pseudonym)
    return list(connection.execute(query.group_by(t.block).order_by(func.min(t.trial))))
