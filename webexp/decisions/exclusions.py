"""Taking someone out of the analysis by hand, or out of the study as the experimenter's own run."""

import re
from collections.abc import Iterable

from sqlalchemy import Connection, select

from stimuli.errors import InputError
from stimuli.tables.cells import column_name, means_nothing
from webexp.decisions import standing
from webexp.decisions.notes import private_note
from webexp.decisions.undo import undo
from webexp.participation.participant import INCOMPLETE, PREVIEW, find_person, runs_of
from webexp.storage import ledger, schema
from webexp.storage.ledger import Kind
from webexp.storage.slots import recount
from webexp.study.recruiters import id_key, without_ids

MAX_LABEL_LENGTH = 40
RETAKE = "retake"
OWN_LABELS = (
    *(INCOMPLETE, standing.WITHDRAWN, standing.ERASED, standing.RETURNED, standing.REJECTED),
    *("age", "country", "first_language", RETAKE, PREVIEW),
)


def exclude(connection: Connection, names: Iterable[str], reason: str, note: str = "") -> str:
    """Returns the decision's code. Pay is untouched."""
    label = _public_label(connection, reason)
    rows = {run.row.id: run.row for run in (find_person(connection, name, lock=False) for name in names)}
    details = [
        {"participant": row.id, "label": label, "note": private_note(note, row)} for row in rows.values()
    ]
    decision = ledger.record_all(connection, Kind.EXCLUSION, details)
    standing.uphold(connection, rows)
    return decision


def include(connection: Connection, name: str) -> None:
    """Takes back every exclusion of one person by hand."""
    runs = runs_of(connection, name)
    theirs = schema.ledger.c.participant.in_(runs) & (schema.ledger.c.kind == Kind.EXCLUSION)
    if not (entries := ledger.entries(connection, theirs, ledger.in_force())):
        raise InputError(f"{name} has not been excluded by hand, so there is nothing to undo.")
    # A second run stays out as one, unless that is all there is to take back.
    for entry in [one for one in entries if one.label != RETAKE] or entries:
        undo(connection, entry.decision, entry.participant)


def mark_as_preview(connection: Connection, name: str) -> str:
    """For the experimenter's own run through the study link: it gives up its slot, its pay and its ID."""
    row = find_person(connection, name).row
    if row.preview:
        raise InputError(f"The run of {name} is a preview already.")
    decision = ledger.record(connection, Kind.PREVIEW, row.id)
    standing.uphold(connection, [row.id])
    recount(connection)
    return decision


def _public_label(connection: Connection, reason: str) -> str:
    label = " ".join(reason.split())
    if not label or len(label) > MAX_LABEL_LENGTH or not label.isprintable():
        raise InputError(
            f"Give a reason of 1 to {MAX_LABEL_LENGTH} characters, such as 'failed check'. "
            "More can go into the note."
        )
    name = column_name(label)
    if name in OWN_LABELS or not name or means_nothing(label):
        raise InputError(f"{label!r} has a meaning of its own in the data. Give another reason.")
    words = [id_key(word) for word in (label, *label.split(), *re.findall(r"\w+", label))]
    p = schema.participants.c
    named = connection.scalar(select(p.id).where(p.id_key.in_(words) | p.id.in_(words)))
    if named or "@" in label or without_ids(label, None) != label:
        raise InputError("The reason is public, so it cannot hold anyone's ID or address. Use the note.")
    # "Bot" and "bot" are one reason.
    used = connection.scalars(
        select(schema.ledger.c.label)
        .where(schema.ledger.c.kind == Kind.EXCLUSION, ledger.in_force())
        .distinct()
    )
    return next((other for other in used if column_name(other) == name), label)
