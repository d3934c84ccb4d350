"""Lets writes that arrive together share one transaction, and so one wait for the disk."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from threading import Lock
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

T = TypeVar("T")


@dataclass(slots=True)
class _Write:
    job: Callable[[Connection], Any]
    done: bool = False
    result: Any = None
    error: Exception | None = None


class GroupCommit:
    def __init__(self, transaction: Callable[[], AbstractContextManager[Connection]]) -> None:
        self._transaction = transaction
        self._waiting: deque[_Write] = deque()
        self._lock = Lock()

    def run(self, job: Callable[[Connection], T]) -> T:
        """Returns only after the commit. A job may run twice, so it must touch only the database."""
        write = _Write(job)
        self._waiting.append(write)
        time.sleep(0)  # lets the other requests that are ready join the group
        if not write.done:
            with self._lock:
                if not write.done:
                    self._commit_waiting()
        if write.error:
            raise write.error
        return write.result

    def _commit_waiting(self) -> None:
        group = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            self._commit(group)
        finally:
            # Something like SystemExit ended the commit, and the others must not take that for success.
            for write in group:
                if not write.done:
                    write.error = OperationalError(None, None, RuntimeError("the commit was interrupted"))
                    write.done = True

    def _commit(self, group: list[_Write]) -> None:
        try:
            with self._transaction() as connection:
                for write in group:
                    write.result = write.job(connection)
        except Exception as error:
            if len(group) > 1 and not isinstance(error, OperationalError):
                # One job's refusal must not fail the others.
                for write in group:
                    self._commit([write])
                return
            for write in group:
                write.error = error
        for write in group:
            write.done = True
