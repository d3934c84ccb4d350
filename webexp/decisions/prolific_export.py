"""Reads Prolific's export of a study's submissions. Only IDs, statuses and codes are kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stimuli.errors import InputError
from stimuli.tables import column_name, read_table
from webexp.study.recruiters import id_key

APPROVED, AWAITING, TIMED_OUT = "approved", "awaiting review", "timed out"
ABSENT = "not in the export"
# Someone who was let in again has several rows, and the first of these statuses speaks for them.
_PRECEDENCE = (APPROVED, "partially approved", AWAITING, "rejected", "active", TIMED_OUT, "returned")
MAX_STATUS_LENGTH = 40


@dataclass(frozen=True)
class Submission:
    recruiter_id: str
    status: str  # in lower case, with spaces
    code: str | None  # None if the file has no such column


def read_submissions(path: Path) -> dict[str, Submission]:
    """By `id_key`."""
    table = read_table(
        path, ("participant_id", "status"), keep={"participant_id", "status", "completion_code"}
    )
    codes: Sequence[str | None] = table.columns.get("completion_code") or [None] * len(table.rows)
    found: dict[str, Submission] = {}
    for row, name, cell, code in zip(
        table.rows, table.columns["participant_id"], table.columns["status"], codes, strict=True
    ):
        status = column_name(cell).replace("_", " ")
        if not name or not 0 < len(status) <= MAX_STATUS_LENGTH:
            raise InputError(
                f"{path}, row {row} has no participant ID or no status. Download the file again."
            )
        earlier = found.get(id_key(name))
        if earlier is None or _rank(status) < _rank(earlier.status):
            found[id_key(name)] = Submission(name, status, code)
    if not found:
        raise InputError(f"{path} has no submissions. Download it again once people have taken part.")
    return found


def _rank(status: str) -> int:
    return _PRECEDENCE.index(status) if status in _PRECEDENCE else len(_PRECEDENCE)
