"""A backup is one SQLite file, whichever database the study uses."""

from pathlib import Path

from sqlalchemy import Connection, Select, Table, insert, select

from stimuli.errors import InputError
from stimuli.support.output import staged_file
from webexp.storage import schema
from webexp.storage.database import Database
from webexp.storage.migrations import migrate


def back_up(database: Database, out: Path) -> None:
    if out.exists():
        raise InputError(f"{out} already exists. Give each backup a new name.")
    with staged_file(out) as scratch:
        scratch.touch(mode=0o600)
        if database.is_sqlite:
            with database.engine.connect() as source:
                source.exec_driver_sql("VACUUM INTO ?", (str(scratch),))
            return
        with Database.at(scratch) as copy, copy.transaction() as target, database.snapshot() as source:
            migrate(target, str(out))
            for table in schema.metadata.sorted_tables:
                copy_rows(source, select(table), target, table)


def copy_rows(source: Connection, query: Select, target: Connection, table: Table) -> None:
    for rows in source.execute(query.execution_options(yield_per=2000)).mappings().partitions():
        target.execute(insert(table), [dict(row) for row in rows])
