"""The one way to take a decision: in the database, in the ledger's copy, and on the disk."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from webexp.storage import ledger, ledger_copy, schema
from webexp.storage.database import Database
from webexp.storage.designs import study_row
from webexp.storage.ledger import Entry, Kind
from webexp.storage.location import DOWNLOADS

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Records:
    folder: Path
    database: Database
    # Calls `Database.scrub` until that succeeds. A command waits for it, and a server does not.
    scrub: Callable[[Database], None]

    def decide(self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `job` while no other decision is taken."""

        def alone(connection: Connection) -> tuple[T, list[Entry]]:
            study_row(connection, lock=True)
            before = ledger.last_position(connection)
            result = job(connection, *args, **kwargs)
            return result, ledger.entries(connection, schema.ledger.c.position > before)

        result, entries = self.database.write(alone)
        if any(entry.kind in (Kind.ERASURE, Kind.ID_REMOVAL) for entry in entries):
            self.clear_traces()
        elif entries:
            ledger_copy.append(self.folder, entries)
        return result

    def clear_traces(self) -> None:
        """Takes what was erased out of every file that we keep."""
        ledger_copy.refresh(self.database, self.folder)
        shutil.rmtree(self.folder / DOWNLOADS, ignore_errors=True)
        self.scrub(self.database)
