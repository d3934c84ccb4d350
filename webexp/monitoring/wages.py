"""How long the study takes, and what that makes an hour's pay."""

from dataclasses import dataclass
from statistics import fmean, median

from sqlalchemy import Connection, select

from webexp.participation.steps import Step
from webexp.storage.designs import load_design
from webexp.storage.schema import participants
from webexp.study.money import cents

_p = participants.c


@dataclass(frozen=True)
class Wage:
    """Of the finishers who were promised one base pay. As on Prolific, it rests on their median time."""

    base_cents: int
    people: int
    hourly_cents: float
    with_bonus_cents: float


def wages(connection: Connection) -> tuple[float | None, list[Wage]]:
    """The median duration in seconds, and the wages from the lowest up."""
    query = select(_p.design, _p.ended_at - _p.started_at, _p.earned_cents)
    rows = connection.execute(query.where(~_p.preview, _p.step == Step.FINISHED)).all()
    bases = {id: cents(load_design(connection, id).pay.base) for id in {row[0] for row in rows}}
    groups: dict[int, list[tuple[float, int]]] = {}
    for design, seconds, bonus in rows:
        groups.setdefault(bases[design], []).append((seconds, bonus))
    found = sorted((_wage(base, group) for base, group in groups.items()), key=lambda one: one.hourly_cents)
    return median(row[1] for row in rows) if rows else None, [one for one in found if one.with_bonus_cents]


def _wage(base: int, group: list[tuple[float, int]]) -> Wage:
    seconds, bonuses = zip(*group, strict=True)
    per_hour = 3600 / max(median(seconds), 1)
    return Wage(base, len(group), base * per_hour, (base + fmean(bonuses)) * per_hour)
