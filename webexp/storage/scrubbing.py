"""Takes what was erased out of the database's files. Each step is False if a reader is in its way."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, select, text

from webexp.storage import ledger, remnants, schema
from webexp.storage.database import Database
from webexp.storage.ledger import Kind

# About 500 people. Rewriting so little is over before anyone notices.
SMALL_BYTES = 4 * 10**6
QUIET_S = 120


def scrub(database: Database, *, always_rewrite: bool = False) -> bool:
    """A rewrite keeps answers waiting, so a large SQLite file in use gets one only if a trace is left."""
    if not database.file:
        with _maintenance(database) as connection:
            return _rewrite_tables(connection)
    with database.snapshot() as reader:
        with _maintenance(database) as connection:
            if not _empty_log(connection):
                return False
            # From its first read on, the reader keeps the file as it is.
            has_lost_ids = ledger.latest(reader, Kind.ID_REMOVAL)
        is_small = database.file.stat().st_size < SMALL_BYTES
        is_due = always_rewrite or has_lost_ids or is_small or not _is_in_use(reader)
        if not is_due and not remnants.mentioned(database.file, ledger.erased(reader)):
            return True
    with _maintenance(database) as connection:
        connection.exec_driver_sql("VACUUM")
        return _empty_log(connection)


def _is_in_use(connection: Connection) -> bool:
    run = schema.participants.c
    is_answering = run.ended_at.is_(None) & (run.seen_at > time.time() - QUIET_S)
    # The newest come last in the table, and are the likeliest.
    return bool(connection.scalar(select(run.id).where(is_answering).order_by(text("rowid DESC")).limit(1)))


@contextmanager
def _maintenance(database: Database) -> Iterator[Connection]:
    with database.turn(), database.engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        connection.detach()  # its settings must not go back into the pool
        if database.is_sqlite:
            connection.exec_driver_sql("PRAGMA busy_timeout = 20")
        yield connection


def _empty_log(connection: Connection) -> bool:
    return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


def _rewrite_tables(connection: Connection) -> bool:
    # Waiting for a table would hold up everyone behind us, and a lock_timeout would leak through PgBouncer.
    run = connection.exec_driver_sql
    for table in schema.PERSONAL:
        which_file = f"SELECT pg_relation_filenode('{table}')"
        old = run(which_file).scalar()
        for _ in range(20):
            run(f"VACUUM (FULL, SKIP_LOCKED) {table}")
            if run(which_file).scalar() != old:
                break
            time.sleep(0.005)
        else:
            return False
    run("VACUUM (FULL, SKIP_LOCKED) pg_statistic")
    return True
