"""Stores designs, and says which one newcomers get."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection, Row, func, insert, select

from webexp.storage import schema
from webexp.study.design import Design
from webexp.study.recruiters import Recruiter, recruiter_for
from webexp.study.settings import Recruitment

# An ID is a digest of the content, so an entry can never go stale.
_loaded: dict[str, Design] = {}
_STUDY = select(schema.study)
_LOCKED_STUDY = _STUDY.with_for_update()


def study_row(connection: Connection, *, lock: bool = False) -> Row:
    return connection.execute(_LOCKED_STUDY if lock else _STUDY).one()


def load_design(connection: Connection, design_id: str) -> Design:
    if design_id not in _loaded:
        content = connection.scalar(select(schema.designs.c.content).where(schema.designs.c.id == design_id))
        _loaded[design_id] = Design.stored(design_id, content)
    return _loaded[design_id]


def current_design(connection: Connection) -> Design:
    return load_design(connection, study_row(connection).design)


def taken_designs(connection: Connection, *, with_previews: bool) -> list[Design]:
    """Oldest first."""
    people, designs = schema.participants.c, schema.designs.c
    taken = select(people.design).where(~people.preview | with_previews)
    ids = connection.scalars(select(designs.id).where(designs.id.in_(taken)).order_by(designs.created_at))
    return [load_design(connection, id) for id in ids.all()]


def uptake(connection: Connection) -> Sequence[Row]:
    """Each design that someone took, with how many did and when the first came. Oldest first."""
    people = schema.participants.c
    first = func.min(people.started_at)
    taken = select(people.design, func.count(), first).where(~people.preview).group_by(people.design)
    return connection.execute(taken.order_by(first)).all()


def current_currency(connection: Connection) -> str:
    return current_design(connection).pay.currency


def current_recruiter(connection: Connection) -> Recruiter:
    return recruiter_for(Recruitment(**study_row(connection).recruitment))


def store_design(connection: Connection, design: Design) -> None:
    if not connection.scalar(select(schema.designs.c.id).where(schema.designs.c.id == design.id)):
        content = design.model_dump(mode="json")
        connection.execute(
            insert(schema.designs).values(id=design.id, content=content, created_at=time.time())
        )
