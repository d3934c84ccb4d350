"""When people arrived."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from webexp.participation.steps import Step
from webexp.storage.schema import participants

MOST_BARS = 48
WIDTHS_S = {"minute": 60, "5 minutes": 300, "15 minutes": 900, "hour": 3600, "6 hours": 21_600, "day": 86_400}

_p = participants.c


@dataclass(frozen=True)
class Bar:
    start: float
    consented: int
    finished: int


@dataclass(frozen=True)
class Arrivals:
    per: str
    width_s: int
    bars: list[Bar]


def arrivals(connection: Connection) -> Arrivals | None:
    """From the first arrival to the last."""
    first, last = connection.execute(
        select(func.min(_p.started_at), func.max(_p.started_at)).where(~_p.preview)
    ).one()
    if first is None:
        return None
    days = int((last - first) / MOST_BARS / 86_400) + 1
    fitting = ((name, width) for name, width in WIDTHS_S.items() if last - first < width * MOST_BARS)
    per, width = next(fitting, (f"{days} days", days * 86_400))
    query = (
        select(
            (_p.started_at // width).label("bar"), func.count(), func.count().filter(_p.step == Step.FINISHED)
        )
        .where(~_p.preview)
        .group_by("bar")
    )
    counts = {int(bar): rest for bar, *rest in connection.execute(query)}
    bars = range(min(counts), max(counts) + 1)
    return Arrivals(per, width, [Bar(bar * width, *counts.get(bar, (0, 0))) for bar in bars])
