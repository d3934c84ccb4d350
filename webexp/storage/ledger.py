"""The record of payments and erasures, and its copy in the study folder.

The copy outlives a lost database, so that restoring an old backup undoes neither. It holds no recruiter ID.
"""

import json
import logging
import os
import secrets
import time
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, insert, select

from stimuli.errors import InputError
from webexp.storage.database import Database
from webexp.storage.schema import ledger

COPY = "ledger.jsonl"

Entry = dict[str, Any]


def record(
    connection: Connection, kind: str, participant: str | None, cents: int = 0, note: str = ""
) -> None:
    entry = {"kind": kind, "participant": participant, "cents": cents, "note": note}
    connection.execute(insert(ledger), entry | {"id": secrets.token_hex(8), "at": time.time()})


def stored_entries(connection: Connection) -> dict[str, Entry]:
    return {row.id: row._asdict() for row in connection.execute(select(ledger).order_by(ledger.c.at))}


def copied_entries(folder: Path) -> dict[str, Entry]:
    path = folder / COPY
    entries = {}
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else [], start=1):
        try:
            entry = json.loads(line)
            entries[entry["id"]] = entry
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path}, line {number} is damaged. Delete that line.") from error
    return entries


def update_copy(database: Database, folder: Path) -> None:
    with database.snapshot() as connection:
        stored = stored_entries(connection)
    try:
        copied = copied_entries(folder)
        if lines := [json.dumps(entry) + "\n" for key, entry in stored.items() if key not in copied]:
            with (folder / COPY).open("a", encoding="utf-8") as file:
                file.write("".join(lines))
                file.flush()
                os.fsync(file.fileno())
    except (OSError, InputError) as error:
        # The database has the entries, so a read-only folder must not make a payment look failed.
        logging.getLogger(__name__).warning("The ledger's copy was not updated: %s", error)
