"""A backup is one SQLite file, whichever database the study uses."""

import os
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, MetaData, Select, Table, insert, select

from stimuli.errors import InputError
from stimuli.support.output import staged_file
from stimuli.support.scratch import scratch_folder
from webexp.storage import schema
from webexp.storage.database import Database, insert_many
from webexp.storage.migrations import migrate


def back_up(database: Database, out: Path) -> None:
    if out.exists():
        raise InputError(f"{out} already exists. Give each backup a new name.")
    with staged_file(out) as scratch:
        scratch.touch(mode=0o600)
        if database.is_sqlite:
            _vacuum_into(database, scratch)
        with Database.at(scratch) as copy, copy.exclusive() as target:
            if not database.is_sqlite:
                migrate(target, str(out))
                with database.snapshot() as source:
                    for table in schema.metadata.sorted_tables:
                        copy_rows(source, target, table)
            target.execute(schema.admin_sessions.delete())  # or the file would hold logins


def _vacuum_into(database: Database, path: Path) -> None:
    """Flushes the copy as it grows, since answers would wait behind one flush of it all."""
    with path.open("r+b") as file, database.engine.connect() as source, ThreadPoolExecutor(1) as pool:
        copying = pool.submit(source.exec_driver_sql, "VACUUM INTO ?", (str(path),))
        while wait([copying], 0.01).not_done:
            os.fsync(file.fileno())
        copying.result()


@contextmanager
def scratch_copy(path: Path) -> Iterator[Database]:
    """A SQLite file as a database that can be changed, and is thrown away afterwards."""
    with scratch_folder() as scratch:
        copy = Path(shutil.copyfile(path, scratch / "copy.db"))
        if (log := Path(f"{path}-wal")).exists():
            shutil.copyfile(log, f"{copy}-wal")
        with Database.at(copy) as database:
            yield database


def copy_rows(
    source: Connection, target: Connection, table: Table, keys: Sequence[str] | None = None
) -> None:
    """All that `source` has committed, or the rows whose first column is among `keys`."""

    def wanted(origin: Table) -> Select:
        return select(origin) if keys is None else select(origin).where(origin.c[0].in_(keys))

    if source.dialect.name == target.dialect.name == "sqlite":
        # Ten times faster than by way of Python.
        if not target.exec_driver_sql("SELECT 1 FROM pragma_database_list WHERE name = 'source'").first():
            target.exec_driver_sql("ATTACH ? AS source", (source.engine.url.database,))
        target.execute(insert_many(table, wanted(_attached(table))))
    else:
        for rows in source.execute(wanted(table).execution_options(yield_per=2000)).partitions():
            target.execute(insert(table), [row._asdict() for row in rows])


@cache
def _attached(table: Table) -> Table:
    return table.to_metadata(MetaData(), schema="source")
