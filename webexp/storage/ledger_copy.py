"""The ledger's copy in the study folder, which outlives a lost database. It holds no recruiter ID."""

import json
import logging
import os
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import closing, suppress
from pathlib import Path

from stimuli.errors import InputError
from webexp.storage import ledger
from webexp.storage.database import Database
from webexp.storage.ledger import Entry, Kind
from webexp.storage.location import MARKER_FILE
from webexp.storage.locks import Turn
from webexp.study.folder import study_id

NAME = "ledger.jsonl"

# Parsing every line would take a second in a large study. JSON escapes quotes, so these find only keys.
_ID = re.compile(rb'\{"id": "([^"]+)", "decision": .*"at": [\d.]+\}\Z')
_STAMP = b'{"study": '
_NOTE = re.compile(rb'"note": "[^"]')


def read(folder: Path, *, but: Set[str] = frozenset()) -> dict[str, Entry]:
    """All entries `but` those with these IDs."""
    entries = {}
    for line in _entry_lines(folder):
        if _id(line) not in but:
            # A full disk leaves half a line. The database has that entry, and `refresh` writes it again.
            with suppress(ValueError, KeyError, TypeError):
                entry = _entry(json.loads(line))
                if entry.id not in but:
                    entries[entry.id] = entry
    return entries


def append(folder: Path, entries: list[Entry]) -> None:
    content = b"\n" + _lines(entries)  # a new line keeps these apart from half a line before them
    _change(folder, lambda: _write(folder / NAME, "ab", content))


def refresh(database: Database, folder: Path) -> None:
    """Brings the copy up to the database, erased notes included. It never drops an entry."""
    stamp = _stamp(folder) + b"\n"

    def rewrite() -> None:
        stored = {entry.id: entry for entry in database.read(ledger.entries)}
        content = stamp + _lines([*stored.values(), *read(folder, but=stored.keys()).values()])
        if content != _content(folder):
            _replace(folder, content)

    is_current = Counter(map(_id, _entry_lines(folder))) == Counter(database.read(ledger.ids))
    if not (is_current and _content(folder).startswith(stamp)):
        _change(folder, rewrite)
    forget_notes(database, folder)


def forget_notes(database: Database, folder: Path) -> None:
    """Those on people who have been erased."""

    def blank() -> None:
        erased, replacements = database.read(ledger.erased), {}
        for line in _lines_with_notes(folder):
            try:
                entry = _entry(json.loads(line))
            except (ValueError, KeyError, TypeError):
                replacements[line] = b""  # it is half a line
            else:
                if entry.participant in erased:
                    replacements[line] = _lines([entry._replace(note="")])
        if replacements:
            lines = _content(folder).splitlines(keepends=True)
            _replace(folder, b"".join(replacements.get(line, line) for line in lines))

    _change(folder, blank)


def _stamp(folder: Path) -> bytes:
    return _STAMP + json.dumps(study_id(folder)).encode() + b"}"


def _entry_lines(folder: Path) -> list[bytes]:
    """Every study's copy has the same name, so its first line says whose it is."""
    own = _stamp(folder)
    lines = [line for line in _content(folder).splitlines() if line not in (b"", own)]
    if any(line.startswith(_STAMP) and line.endswith(b"}") for line in lines):
        raise InputError(
            f"{folder / NAME} is from another study. Put this study's own in its place, or remove it."
        )
    return lines


def _id(line: bytes) -> str | None:
    """None unless the line is whole, and as we write it."""
    found = _ID.match(line)
    return found[1].decode("latin-1") if found else None


def _lines_with_notes(folder: Path) -> Iterator[bytes]:
    with suppress(FileNotFoundError), (folder / NAME).open("rb") as file:
        while lines := file.readlines(2**20):
            yield from filter(_NOTE.search, lines)
            time.sleep(0.001)  # a participant's erasure runs among the others' answers


def _replace(folder: Path, content: bytes) -> None:
    draft = folder / f".{NAME}.new"
    try:
        _write(draft, "wb", content)
        draft.replace(folder / NAME)
    finally:
        draft.unlink(missing_ok=True)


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
