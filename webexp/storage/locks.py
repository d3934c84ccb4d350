"""Locks between processes. The system frees them when their holder ends, however it ends."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import TypeVar

from filelock import FileLock, Timeout

T = TypeVar("T")

WAIT_S = 5

_held: list[FileLock] = []


class Turn:
    """The sole right to change the file at `path`, among threads and processes.

    It is SQLite's own lock on an empty file, since filelock takes 15 times as long, and every commit waits.
    """

    def __init__(self, path: Path) -> None:
        self._file, self._in_process = path.with_name(f".{path.name}.lock"), Lock()
        self._holder: sqlite3.Connection | None = None

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Raises an OSError if it cannot be had."""
        deadline = time.monotonic() + WAIT_S
        if not self._in_process.acquire(timeout=WAIT_S):
            raise TimeoutError(f"{self._file} is locked")
        try:
            holder = self._begin(deadline)
            try:
                yield
            finally:
                holder.rollback()
        finally:
            self._in_process.release()

    def close(self) -> None:
        with self._in_process:
            if self._holder:
                self._holder.close()
            self._holder = None

    def _begin(self, deadline: float) -> sqlite3.Connection:
        try:
            self._holder = self._holder or _patiently(self._open, deadline)
            begin_immediate(self._holder, deadline)
        except sqlite3.OperationalError as error:
            raise OSError(f"{self._file}: {error}") from error
        return self._holder

    def _open(self) -> sqlite3.Connection:
        if not self._file.exists():
            self._file.touch()
            self._file.chmod(0o666)  # so that a command under sudo cannot shut the server out
        holder = sqlite3.connect(self._file, 0, isolation_level=None, check_same_thread=False)
        holder.execute("PRAGMA journal_mode=MEMORY")
        return holder


def begin_immediate(connection: sqlite3.Connection, deadline: float | None = None) -> None:
    _patiently(lambda: connection.execute("BEGIN IMMEDIATE"), deadline or time.monotonic() + WAIT_S)


def _patiently(attempt: Callable[[], T], deadline: float) -> T:
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.002)  # SQLite's own waiting would hold up every request of a worker


def mark_as_served(folder: Path) -> None:
    """For as long as this process lives."""
    with suppress(OSError):  # a host may mount the folder read-only
        is_served(folder)  # clears the marks of servers that have ended
        mark = FileLock(folder / f".serving-{secrets.token_hex(4)}.lock", mode=0o666, thread_local=False)
        mark.acquire()
        _held.append(mark)


def is_served(folder: Path) -> bool:
    return sum(map(_is_held, folder.glob(".serving-*.lock"))) > 0


def _is_held(path: Path) -> bool:
    try:
        with FileLock(path, blocking=False):
            pass
    except Timeout:
        return True
    path.unlink(missing_ok=True)
    return False
