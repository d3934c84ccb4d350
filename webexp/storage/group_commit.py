"""Lets writes that arrive together share one transaction, and so one wait for the disk."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

A = TypeVar("A")
T = TypeVar("T")

# Gives a result for each item, in their order.
Job = Callable[[Connection, list[A]], Iterable[T]]

# A group holds many rows, so on PostgreSQL it breaks up rather than wait for one, or meet a deadlock.
_IMPATIENT, _LOCK_NOT_AVAILABLE = "SET LOCAL lock_timeout = '20ms'", "55P03"


@dataclass(slots=True)
class _Write:
    job: Job
    item: Any
    unsettled: Any = field(default_factory=Lock)  # held until its group is through
    is_committed: bool = False
    result: Any = None
    error: Exception | None = None


class GroupCommit:
    def __init__(
        self, transaction: Callable[[], AbstractContextManager[Connection]], gather_s: float = -1
    ) -> None:
        """Writes gather while another group commits, for at most `gather_s` if that is given."""
        self._transaction, self._gather_s = transaction, gather_s
        self._waiting: list[_Write] = []
        self._taking, self._lock = Lock(), Lock()

    def run(self, job: Job[A, T], item: A) -> T:
        """Returns only after the commit. A job may run twice, so it must touch only the database."""
        write = _Write(job, item)
        write.unsettled.acquire()
        with self._taking:
            self._waiting.append(write)
            is_first = len(self._waiting) == 1
        if is_first:
            self._lead()
        write.unsettled.acquire()
        if write.error:
            raise write.error
        if write.is_committed:
            return write.result
        with self._transaction() as connection:
            (result,) = job(connection, [item])
            return result

    def _lead(self) -> None:
        time.sleep(0)  # lets the other requests that are ready join the group
        has_lock = self._lock.acquire(timeout=self._gather_s)
        try:
            with self._taking:
                group, self._waiting = self._waiting, []
            self._settle(group)
        finally:
            if has_lock:
                self._lock.release()

    def _settle(self, group: list[_Write]) -> None:
        # If something like SystemExit ends the commit, the others must not take that for success.
        failure: Exception | None = OperationalError(None, None, RuntimeError("the commit was interrupted"))
        try:
            self._commit(group)
            failure = None
        except Exception as error:
            # One job's refusal must not fail the others, so each tries again by itself.
            failure = error if len(group) == 1 or _concerns_all(error) else None
        finally:
            for write in group:
                write.error = failure
                write.unsettled.release()

    def _commit(self, group: list[_Write]) -> None:
        alike = defaultdict(list)
        for write in group:
            alike[write.job].append(write)
        with self._transaction() as connection:
            if len(group) > 1 and connection.dialect.name == "postgresql":
                connection.exec_driver_sql(_IMPATIENT)
            for job, writes in alike.items():
                for write, result in zip(writes, job(connection, [one.item for one in writes]), strict=True):
                    write.result = result
        for write in group:
            write.is_committed = True


def _concerns_all(error: Exception) -> bool:
    return isinstance(error, OperationalError) and getattr(error.orig, "sqlstate", "") != _LOCK_NOT_AVAILABLE
