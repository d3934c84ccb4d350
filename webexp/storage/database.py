"""Connections and transactions, alike on SQLite and PostgreSQL."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import URL, Connection, Insert, Select, Table, create_engine, event, insert, update
from sqlalchemy.exc import OperationalError

from webexp.storage import schema
from webexp.storage.group_commit import GroupCommit, Job
from webexp.storage.locks import WAIT_S, Turn, begin_immediate

P = ParamSpec("P")
A = TypeVar("A")
T = TypeVar("T")

MIN_FREE_BYTES = 10**6

_POSTGRESQL = {
    "connect_timeout": WAIT_S,
    "client_encoding": "utf8",  # or a SQL_ASCII database answers in bytes
}


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.file = Path(str(url.database)) if self.is_sqlite else None
        self._writers = Turn(self.file) if self.file else None
        # A distant PostgreSQL is slow to answer, and then several groups go at once.
        self._group = GroupCommit(self.transaction, -1 if self.is_sqlite else 0.05)
        # The parameters would put recruiter IDs into the logs.
        options = {"hide_parameters": True, "pool_size": 10}
        if self.is_sqlite:
            self.engine = create_engine(url, creator=self._open_file, max_overflow=-1, **options)
            event.listen(self.engine, "connect", _make_durable)
        else:
            self.engine = create_engine(url, connect_args=_POSTGRESQL, max_overflow=0, **options)
            event.listen(self.engine, "connect", _prepare_unless_pooled)

    @classmethod
    def at(cls, path: Path) -> Self:
        return cls(URL.create("sqlite", database=str(path.absolute())))

    def __str__(self) -> str:
        return str(self.file or f"PostgreSQL database {self.url.database!r}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.engine.dispose()
        if self._writers:
            self._writers.close()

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
        with self.turn(), self.engine.begin() as connection:
            if self.is_sqlite:
                _begin_writing(connection)
            yield connection

    @contextmanager
    def late_transaction(self, on_locking: Callable[[Connection], None]) -> Iterator[Connection]:
        """A snapshot up to its first statement that writes or locks, and a transaction from there on.

        `on_locking` is called at that point, and must find out whether what was read still holds.
        """
        with ExitStack() as held, self.engine.begin() as connection:
            is_locked = False

            def lock_if_needed(context: Any, **_details: object) -> None:
                nonlocal is_locked
                if not is_locked and not _only_reads(context.invoked_statement):
                    is_locked = True
                    connection.connection.commit()
                    held.enter_context(self.turn())
                    if self.is_sqlite:
                        _begin_writing(connection)
                    on_locking(connection)

            connection.exec_driver_sql(
                "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            event.listen(connection, "before_cursor_execute", lock_if_needed, named=True)
            yield connection

    def read(self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self.snapshot() as connection:
            return job(connection, *args, **kwargs)

    def write(self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `job` in a transaction, and returns once that is on disk."""
        return self.write_together(lambda connection, _: [job(connection, *args, **kwargs)], None)

    def write_together(self, job: Job[A, T], item: A) -> T:
        """The same, for a job that is called once with all the items that arrive together."""
        return self._group.run(job, item)

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        """A transaction that may change the tables. Hosts take it in turn, even before any table exists."""
        if self.file and not self.file.exists():
            self.file.touch(mode=0o600)  # it will hold recruiter IDs
        with self.turn(), self.engine.begin() as connection:
            if self.is_sqlite:
                # SQLite changes a table by making it anew, which its foreign keys would forbid.
                connection.detach()
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('webexp'))")
            yield connection

    def check_health(self) -> None:
        """Raises a DBAPIError unless an answer could be stored now."""
        self.write(lambda connection: connection.execute(update(schema.study).values(checked_at=time.time())))
        if self.is_disk_full():
            raise OperationalError(None, None, OSError("the disk is full"))

    def is_disk_full(self) -> bool:
        return bool(self.file and shutil.disk_usage(self.file.parent).free < MIN_FREE_BYTES)

    def checkpoint(self) -> None:
        """Moves SQLite's log into its main file, so that the file is whole by itself."""
        if self.is_sqlite:
            with self.turn(), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _open_file(self) -> sqlite3.Connection:
        # With "rw", a database that was moved away is an error, and not a new and empty one.
        address = f"{Path(str(self.file)).as_uri()}?mode=rw"
        return sqlite3.connect(address, WAIT_S, isolation_level=None, check_same_thread=False, uri=True)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """SQLite before 3.51.3 can lose pages if one connection checkpoints while another writes.

        Its own lock does not cover the checkpoint that follows a commit, so writers take turns at ours.
        """
        with ExitStack() as stack:
            if self.file and self._writers:
                try:
                    self.file.stat()  # an open connection would go on writing to a file that was moved away
                    stack.enter_context(self._writers.taken())
                except OSError as error:
                    raise OperationalError(None, None, error) from error
            yield


def insert_many(table: Table, rows: Select) -> Insert:
    """An error ends the whole transaction, so SQLite is spared a second journal for this one statement."""
    return insert(table).prefix_with("OR FAIL", dialect="sqlite").from_select(table.c.keys(), rows)


def _only_reads(statement: object) -> bool:
    return isinstance(statement, Select) and statement._for_update_arg is None


def _begin_writing(connection: Connection) -> None:
    """Waits here for a lock that a database viewer holds: in SQLite, it would stop the whole worker."""
    file: Any = connection.connection.driver_connection
    file.execute("PRAGMA busy_timeout = 0")
    try:
        begin_immediate(file)
    except sqlite3.Error as error:
        raise OperationalError(None, None, error) from error
    finally:
        file.execute(f"PRAGMA busy_timeout = {WAIT_S * 1000}")


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (
        "journal_mode=WAL",
        "synchronous=FULL",
        "fullfsync=ON",
        "foreign_keys=ON",
        "secure_delete=ON",
        "cache_size=-16000",  # in kB: room for a decision on 20,000 people
    ):
        connection.execute(f"PRAGMA {pragma}")


def _prepare_unless_pooled(connection: Any, _record: object) -> None:
    """Behind PgBouncer, which makes up its own process IDs, each transaction may get another session."""
    if connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,):
        connection.prepare_threshold = None
    connection.rollback()
