"""The ledger's copy in the study folder, which outlives a lost database. It holds no recruiter ID."""

import json
import logging
import os
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from webexp.storage import ledger
from webexp.storage.database import Database
from webexp.storage.ledger import Entry, Kind
from webexp.storage.location import MARKER_FILE
from webexp.storage.locks import Turn

NAME = "ledger.jsonl"


def read(folder: Path) -> dict[str, Entry]:
    entries = {}
    for line in _content(folder).splitlines():
        # A full disk leaves half a line. The database has that entry, and `refresh` writes it again.
        with suppress(ValueError, KeyError, TypeError):
            entry = _entry(json.loads(line))
            entries[entry.id] = entry
    return entries


def append(folder: Path, entries: list[Entry]) -> None:
    # A new line keeps these apart from half a line before them.
    _change(folder, lambda: _write(folder / NAME, "ab", b"\n" + _lines(entries)))


def refresh(database: Database, folder: Path) -> None:
    """Brings the copy up to the database, erased notes included. It never drops an entry."""

    def rewrite() -> None:
        stored = {entry.id: entry for entry in database.read(ledger.entries)}
        content = _lines(stored.values())
        if content != _content(folder):
            content += _lines(entry for entry in read(folder).values() if entry.id not in stored)
            draft = folder / f".{NAME}.new"
            try:
                _write(draft, "wb", content)
                draft.replace(folder / NAME)
            finally:
                draft.unlink(missing_ok=True)

    _change(folder, rewrite)


def _change(folder: Path, write: Callable[[], None]) -> None:
    # Until the study is first served, it may still be given another database.
    if (folder / MARKER_FILE).exists():
        try:
            with closing(Turn(folder / NAME)) as turn, turn.taken():
                write()
        except OSError as error:
            # The database has the entries, so this must not make a payment look failed.
            logging.getLogger(__name__).warning("The ledger's copy was not updated: %s", error)


def _entry(fields: dict) -> Entry:
    if "decision" not in fields:  # as 0.1.0 wrote it
        label, note = (fields["note"], "") if fields["kind"] == Kind.ERASURE else ("", fields["note"])
        fields |= {"decision": fields["id"], "position": 0, "label": label, "note": note}
    return Entry(**fields)


def _content(folder: Path) -> bytes:
    return (folder / NAME).read_bytes() if (folder / NAME).exists() else b""


def _lines(entries: Iterable[Entry]) -> bytes:
    return "".join(json.dumps(entry._asdict()) + "\n" for entry in entries).encode()


def _write(path: Path, mode: str, content: bytes) -> None:
    with open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # a command under sudo must not shut the server out
            with suppress(OSError):
                os.fchown(file.fileno(), path.parent.stat().st_uid, -1)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
