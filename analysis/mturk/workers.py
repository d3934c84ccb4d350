"""Which attempt of each worker counts, and keeping their IDs out of what they typed."""

import math
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from analysis.mturk.quiz import Record
from stimuli.errors import InputError
from stimuli.tables import Table

WORKER = "WorkerId"
ASSIGNMENT = "AssignmentId"
REMOVED = "[ID removed]"

_LOOKS_LIKE_WORKER = re.compile(r"\bA(?=[A-Z]*[0-9])[A-Z0-9]{11,20}\b", re.IGNORECASE)


def first_attempts(table: Table, records: dict[int, Record]) -> list[int]:
    """The row of each worker's first attempt, earliest first."""
    attempts: dict[str, list[int]] = {}
    for row, record in records.items():
        if not record.cell(WORKER):
            raise InputError(f"{table.path}, row {row}: {WORKER} is empty. Restore it, or delete the row.")
        if sum(map(bool, record.values())) == 1:
            raise InputError(
                f"{table.path}, row {row} holds only {WORKER}, so it is no assignment. Delete it."
            )
        attempts.setdefault(record.cell(WORKER).upper(), []).append(row)
    started = {row: _started(record) for row, record in records.items()}
    for rows in attempts.values():
        if len(rows) > 1 and any(started[row] == math.inf for row in rows):
            raise InputError(
                f"{table.path}, rows {' and '.join(map(str, rows))} are by one worker, and AcceptTime does "
                "not say which came first. Restore the times, or delete the later attempt."
            )
    firsts = [min(rows, key=started.__getitem__) for rows in attempts.values()]
    return sorted(firsts, key=lambda row: (started[row], records[row].cell(ASSIGNMENT)))


def _started(record: Record) -> float:
    text = record.cell("AcceptTime") or record.cell("SubmitTime")
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        try:
            time = parse(text)
        except ValueError:
            continue
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return math.inf


class Redactor:
    """Workers often sign their comments with their ID, to be sure of the bonus."""

    def __init__(self, records: Iterable[Record]) -> None:
        ids = {record.cell(header).lower() for record in records for header in (WORKER, ASSIGNMENT)}
        self.ids = {id for id in ids if len(id) > 4}  # anything shorter would match ordinary words
        self.lengths = sorted({len(id) for id in self.ids}, reverse=True)

    def __call__(self, text: str) -> str:
        for length in self.lengths:
            pieces = {text[start : start + length] for start in range(len(text) - length + 1)}
            for piece in sorted(piece for piece in pieces if piece.lower() in self.ids):
                text = text.replace(piece, REMOVED)
        return _LOOKS_LIKE_WORKER.sub(REMOVED, text)
