"""Counts who holds a slot: by condition among those with whom newcomers are balanced, and the rest as one."""

from collections import Counter

from sqlalchemy import ColumnElement, Connection, func, select, update

from webexp.storage import schema
from webexp.storage.designs import current_design, load_design
from webexp.study.design import Design

# They count towards the cap. Were they counted in their conditions, a new one would get every newcomer.
EARLIER = ""

_p = schema.participants.c


def count(connection: Connection, *whom: ColumnElement[bool]) -> dict[str, int]:
    design, taken = current_design(connection), Counter[str]()
    for theirs, condition, people in _groups(connection, *whom):
        is_alike = theirs.tasks.keys() == design.tasks.keys() and theirs.has_task_of(design)
        taken[condition if is_alike else EARLIER] += people
    return dict(taken)


def recount(connection: Connection) -> None:
    connection.execute(update(schema.study).values(consented=count(connection)))


def in_other_task(connection: Connection, design: Design) -> int:
    return sum(people for theirs, _, people in _groups(connection) if not theirs.has_task_of(design))


def _groups(connection: Connection, *whom: ColumnElement[bool]) -> list[tuple[Design, str, int]]:
    groups = select(_p.design, _p.condition, func.count()).where(~_p.preview, *whom)
    rows = connection.execute(groups.group_by(_p.design, _p.condition)).all()
    return [(load_design(connection, design), condition, people) for design, condition, people in rows]
