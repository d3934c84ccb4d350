"""Locks between processes. The system frees them when their holder ends, however it ends."""

import secrets
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

WAIT_S = 5

_held: list[FileLock] = []


def turn(path: Path) -> AbstractContextManager[object]:
    """The sole right to change the file at `path`. Raises an OSError if it cannot be had."""
    # Open to all, so that a command under sudo cannot shut the server out.
    return FileLock(path.with_name(f".{path.name}.lock"), WAIT_S, mode=0o666, poll_interval=0.002)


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
