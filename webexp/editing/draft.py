"""Edits that are saved, but not published. They lie apart, since a restart publishes the folder."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from stimuli.errors import InputError
from stimuli.support.output import staged_file
from stimuli.support.text import read_text
from webexp.storage.database import Database

# For each edited file, a digest of the folder's own when the edit began.
BASES = ".bases.json"


def why_read_only(folder: Path, database: Database) -> str | None:
    # Nothing in a shared database tells how many copies of the folder there are, so someone must say.
    if not database.is_sqlite and os.environ.get("SINGLE_HOST") != "1":
        return (
            "This study uses PostgreSQL, so several hosts may serve it, each from its own folder. Edit the "
            "folder and deploy it again. If there is only one host, start it with SINGLE_HOST=1 to edit here."
        )
    if not os.access(folder, os.W_OK):
        return "The server may not write to the study folder. Edit the folder and restart the server."
    return None


def digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest() if path.is_file() else ""


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder, self.place = folder, folder / ".draft"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Whoever changes the draft holds this from reading it to writing it."""
        self.place.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self.place / ".lock", timeout=10):
            yield

    @property
    def edited(self) -> list[str]:
        return list(self._bases())

    @property
    def overtaken(self) -> list[str]:
        """Files that someone changed in the folder after their edit here began."""
        return [
            name
            for name, base in self._bases().items()
            if digest(self.folder / name) not in (base, digest(self.place / name))
        ]

    def path(self, name: str) -> Path:
        return (self.place if name in self.edited else self.folder) / name

    def text(self, name: str) -> str:
        return read_text(path) if (path := self.path(name)).exists() else ""

    def save(self, name: str, content: bytes) -> None:
        own, bases = self.folder / name, self._bases()
        if Path(name).name != name or own.is_symlink():
            raise InputError(f"{name} lies in another folder than the study's, so it cannot be changed here.")
        if digest(own) == sha256(content).hexdigest():
            return self.discard(name)
        self._write(BASES, json.dumps({name: digest(own)} | bases).encode())
        self._write(name, content)

    def discard(self, name: str) -> None:
        bases = self._bases()
        if bases.pop(name, None) is not None:
            (self.place / name).unlink()
            self._write(BASES, json.dumps(bases).encode())

    def _bases(self) -> dict[str, str]:
        path = self.place / BASES
        bases = json.loads(path.read_bytes()) if path.exists() else {}
        return {name: base for name, base in bases.items() if (self.place / name).exists()}

    def _write(self, name: str, content: bytes) -> None:
        with staged_file(self.place / name) as scratch:
            scratch.write_bytes(content)
