"""Keeps each version of the folder's analysis plan, with its time. Only `analysis` interprets it."""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection

from stimuli.errors import InputError
from stimuli.support.text import read_text
from webexp.storage import ledger, schema
from webexp.storage.ledger import Kind
from webexp.study.file_names import PLAN_FILE

MAX_LENGTH = 100_000


def stored(connection: Connection) -> str:
    """The last version. Empty if there is no plan."""
    last = ledger.latest(connection, Kind.PLAN)
    return last.label if last else ""


def versions(connection: Connection) -> list[str]:
    """Oldest first."""
    return [entry.label for entry in ledger.entries(connection, schema.ledger.c.kind == Kind.PLAN)]


def is_new(connection: Connection, folder: Path) -> bool:
    return written(folder) not in (None, stored(connection))


def store(connection: Connection, folder: Path) -> None:
    if is_new(connection, folder):
        ledger.record(connection, Kind.PLAN, label=written(folder))


def written(folder: Path) -> str | None:
    """None for a file that cannot be a plan, which must not keep anyone from being paid."""
    if not (folder / PLAN_FILE).exists():
        return ""
    with suppress(InputError):
        text = read_text(folder / PLAN_FILE).replace("\r\n", "\n")
        if len(text) <= MAX_LENGTH and "\0" not in text:
            return text
    return None
