"""How long the study takes, and what that makes an hour's pay."""

from dataclasses import dataclass
from statistics import fmean

from sqlalchemy import ColumnElement, Connection, Row, func, select

from webexp.participation.steps import Step
from webexp.storage.designs import load_design
from webexp.storage.schema import participants
from webexp.study.money import cents

_p = participants.c
_finished = ~_p.preview & (_p.step == Step.FINISHED)


@dataclass(frozen=True)
class Wage:
    """Of the finishers who were promised one base pay. As on Prolific, it rests on their median time."""

    base_cents: int
    people: int
    hourly_cents: float
    with_bonus_cents: float


def wages(connection: Connection) -> tuple[float | None, list[Wage]]:
    """The median duration in seconds, and the wages from the lowest up."""
    sums = select(_p.design, func.count(), func.sum(_p.earned_cents)).where(_finished).group_by(_p.design)
    by_base: dict[int, list[Row]] = {}
    for row in connection.execute(sums).all():
        by_base.setdefault(cents(load_design(connection, row.design).pay.base), []).append(row)
    found, median_s = [], None
    for base, rows in by_base.items():
        designs, counts, bonuses = zip(*rows, strict=True)
        median_s = _median_s(connection, sum(counts), _p.design.in_(designs))
        per_hour = 3600 / max(median_s, 1)
        found.append(Wage(base, sum(counts), base * per_hour, (base + sum(bonuses) / sum(counts)) * per_hour))
    if len(found) > 1:
        median_s = _median_s(connection, sum(one.people for one in found))
    paid = sorted((one for one in found if one.with_bonus_cents), key=lambda one: one.hourly_cents)
    return median_s, paid


def _median_s(connection: Connection, count: int, *among: ColumnElement[bool]) -> float:
    duration = _p.ended_at - _p.started_at
    ordered = select(duration).where(_finished, *among).order_by(duration)
    return fmean(connection.scalars(ordered.offset((count - 1) // 2).limit(2 - count % 2)))
