"""Connections and transactions. The only place that tells SQLite from PostgreSQL."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from webexp.storage.group_commit import GroupCommit

P = ParamSpec("P")
T = TypeVar("T")

WAIT_S = 5


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._group = GroupCommit(self.transaction)
        self.engine = create_engine(
            url,
            hide_parameters=True,  # keeps recruiter IDs out of the logs
            pool_size=10,
            max_overflow=-1 if self.is_sqlite else 0,
            connect_args={"timeout": WAIT_S, "isolation_level": None}
            if self.is_sqlite
            else {"connect_timeout": WAIT_S},
        )
        if self.is_sqlite:
            event.listen(self.engine, "connect", _make_durable)

    @classmethod
    def at(cls, path: Path) -> Self:
        return cls(URL.create("sqlite", database=str(path.absolute())))

    def __str__(self) -> str:
        url = self.url
        return str(url.database) if self.is_sqlite else f"PostgreSQL database {url.database!r}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.engine.dispose()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads the database as it is at one moment, and holds up no writer."""
        with self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """SQLite locks the whole database here; PostgreSQL locks the rows selected FOR UPDATE."""
        with self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def write(self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `job` in a transaction, and returns once that is on disk."""
        if self.is_sqlite:
            return self._group.run(lambda connection: job(connection, *args, **kwargs))
        with self.transaction() as connection:
            return job(connection, *args, **kwargs)

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        """A transaction that hosts take in turn, even before any table exists."""
        if self.is_sqlite and not Path(str(self)).exists():
            Path(str(self)).touch(mode=0o600)  # it will hold recruiter IDs
        with self.transaction() as connection:
            if not self.is_sqlite:
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('webexp'))")
            yield connection

    def checkpoint(self) -> None:
        """Moves SQLite's log into its main file, so that the file is whole by itself."""
        if self.is_sqlite:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def scrub(self) -> bool:
        """Rewrites the files without their deleted rows. False if a reader is in the way: try again."""
        with self.engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.detach()  # its short patience must not go back into the pool
            run = connection.exec_driver_sql
            try:
                if self.is_sqlite:
                    run("PRAGMA busy_timeout = 100")
                    # The first checkpoint is a cheap way to learn that the rewrite would be in vain.
                    steps = ("PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")
                    return not any(result.returns_rows and result.scalar() for result in map(run, steps))
                run("SET lock_timeout = 100")
                run("VACUUM FULL participants, trials")
            except OperationalError:
                return False
            return True


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (
        "journal_mode=WAL",
        "synchronous=FULL",
        "fullfsync=ON",
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        connection.execute(f"PRAGMA {pragma}")
