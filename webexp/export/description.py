"""`study.json`: the designs that people took, and what was decided when."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, select

from webexp.export.unsure_consent import obstacle, unruled
from webexp.storage import ledger, private_questions, schema
from webexp.storage.designs import current_design, study_row, taken_designs
from webexp.storage.ledger import Kind
from webexp.storage.schema import participants
from webexp.study.design import Design

_TOLD = (
    Kind.EXPORT,
    Kind.REPORT,
    Kind.CLOSE,
    Kind.OPEN,
    Kind.PLAN,
    Kind.PRIVACY,
    Kind.EXCLUSION,
    Kind.PREVIEW,
)


def timestamp(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def described_designs(connection: Connection) -> list[Design]:
    designs = taken_designs(connection, with_previews=True)
    if not taken_designs(connection, with_previews=False):
        current = current_design(connection)
        designs = [*(one for one in designs if one.id != current.id), current]
    private = private_questions.stored(connection)
    return [one.with_private(private) for one in designs]


def describe(
    connection: Connection, *, simulated: bool, public: bool, upcoming: Design | None = None
) -> dict[str, Any]:
    """`upcoming` is the folder's design, which may not have been served yet."""
    # A condition that was only previewed, and then renamed, is not part of the study.
    real = taken_designs(connection, with_previews=False) or [current_design(connection)]
    described = described_designs(connection)
    return {
        # A reader of format 1 takes `correct` for the weak word, and must refuse what it would misread.
        "format": 1 if all(design.has_published_rule for design in described) else 2,
        "study_id": study_row(connection).id,
        "title": real[-1].title,
        "software": f"intent-study {version('intent-study')}",
        "simulated": simulated,
        "public": public,
        "conditions": list(dict.fromkeys(one.name for design in real for one in design.conditions)),
        "designs": [_in_full(design) for design in described],
        **({"arrivals": _arrivals(connection)} if len(real) > 1 else {}),
        **(_untaken(upcoming, real) if upcoming else {}),
        **({"consent_problem": problem} if (problem := obstacle(connection)) else {}),
        **({"sharing_problem": problem} if (problem := unruled(connection)) else {}),
        "history": list(_history(connection, public=public)),
    }


def _untaken(upcoming: Design, taken: list[Design]) -> dict[str, str]:
    if any(one.id == upcoming.id for one in taken):
        return {}
    return {"untaken": "design" if taken[-1].has_task_of(upcoming) else "task"}


def _in_full(design: Design) -> dict[str, Any]:
    content = design.model_dump(mode="json")
    for condition in content["conditions"]:
        condition["blocks"] = [block.model_dump(mode="json") for block in design.blocks_of(condition["name"])]
    return {"id": design.id, "consent_version": design.consent_version, **content}


def _arrivals(connection: Connection) -> list[tuple[str, int]]:
    """How many in a row took each design. A study may go back to an earlier one."""
    people = participants.c
    designs = connection.scalars(select(people.design).where(~people.preview).order_by(people.started_at))
    return [(design, len(list(run))) for design, run in groupby(designs)]


def _history(connection: Connection, *, public: bool) -> Iterator[dict[str, Any]]:
    arrivals = sorted(connection.scalars(select(participants.c.started_at).where(~participants.c.preview)))
    undone = set(connection.scalars(select(schema.ledger.c.id).where(~ledger.in_force())))
    for entry in ledger.entries(connection, schema.ledger.c.kind.in_(_TOLD)):
        event: dict[str, Any] = {"kind": entry.kind, "consented": bisect_right(arrivals, entry.at)}
        if not public:
            event["at"] = timestamp(entry.at)
        if entry.kind == Kind.PLAN:
            event["text"] = entry.label
        elif entry.kind == Kind.PRIVACY:
            event["label"] = entry.label
        elif entry.id in undone:
            # Its label may have been taken back because it should not be public.
            event |= {"participant": entry.participant, "label": "", "undone": True}
        elif entry.participant:
            event |= {"participant": entry.participant, "label": entry.label}
        yield event
