"""The one way to take a decision: in the database, in the ledger's copy, and on the disk."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from webexp.storage import ledger, ledger_copy, schema
from webexp.storage.database import Database
from webexp.storage.designs import study_row
from webexp.storage.ledger import Kind
from webexp.storage.location import DOWNLOADS

P = ParamSpec("P")
T = TypeVar("T")

# How often a decision gives way to others, before it takes the lock from its start.
PATIENCE = 3


class _Overtaken(Exception):
    """Another decision was taken since this one began to read."""


@dataclass(frozen=True)
class Records:
    folder: Path
    database: Database
    # Calls `scrubbing.scrub` until that succeeds. A command waits for it, and a server does not.
    scrub: Callable[[Database], None]

    def decide(self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `job` as if no other decision were taken meanwhile. It may run again, if one was.

        Answers wait only from its first write or lock, so a long job does all its reading before that.
        """
        for attempt in count():
            with suppress(_Overtaken):
                result, positions = self._attempt(lambda one: job(one, *args, **kwargs), attempt >= PATIENCE)
                break
        entries = self.database.read(ledger.entries, schema.ledger.c.position.between(*positions))
        if entries:
            ledger_copy.append(self.folder, entries)
        if any(entry.kind in (Kind.ERASURE, Kind.ID_REMOVAL) for entry in entries):
            self.clear_traces()
        return result

    def clear_traces(self) -> None:
        """Takes what was erased out of every file that we keep."""
        ledger_copy.forget_notes(self.database, self.folder)
        shutil.rmtree(self.folder / DOWNLOADS, ignore_errors=True)
        self.scrub(self.database)

    def _attempt(self, job: Callable[[Connection], T], lock_first: bool) -> tuple[T, tuple[int, int]]:
        """The job's result, and the first and last position of its entries."""
        seen = None

        def be_alone(connection: Connection) -> None:
            study_row(connection, lock=True)
            if seen not in (None, ledger.last_position(connection)):
                raise _Overtaken

        with self.database.late_transaction(be_alone) as connection:
            if lock_first:
                study_row(connection, lock=True)
            seen = ledger.last_position(connection)
            return job(connection), (seen + 1, ledger.last_position(connection))
