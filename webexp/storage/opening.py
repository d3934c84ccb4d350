"""Finds a study's database, and refuses the wrong one."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, insert, inspect, select, update
from sqlalchemy.exc import DBAPIError

from stimuli.errors import InputError
from stimuli.support.output import staged_file
from webexp.storage import ledger, ledger_copy, plans, private_questions, schema, slots
from webexp.storage.backup import scratch_copy
from webexp.storage.database import Database
from webexp.storage.designs import load_design, store_design, study_row
from webexp.storage.ledger import Kind
from webexp.storage.location import MARKER_FILE, locate
from webexp.storage.migrations import is_current, migrate
from webexp.study import home
from webexp.study.folder import Study, load_study, study_id


class Unusable(InputError):
    """The database is there, and fails."""


@contextmanager
def explained(database: Database) -> Iterator[Database]:
    """Closes the database afterwards, and turns its failures into messages."""
    try:
        with database:
            yield database
    except DBAPIError as error:
        raise Unusable(f"{database} cannot be used: {_cause_and_cure(database, error)}") from error


def _cause_and_cure(database: Database, error: DBAPIError) -> str:
    cause, file = str(error.orig).strip().splitlines()[0], database.file
    if file is None:
        return f"{cause}. Check DATABASE_URL, and that the server is up and has room."
    if "malformed" in cause or "not a database" in cause:
        return f"{cause}. Move it away, with its -wal and -shm files, and run `webexp restore`."
    if not file.exists():
        return "it is not there. Put it back, or run `webexp restore`."
    if not all(os.access(path, os.W_OK) for path in (file, file.parent)):
        return "it or its folder is read-only. The data are unharmed. Allow writing, and try again."
    if "full" in cause or database.is_disk_full():
        return "the disk is full. The data are unharmed. Free some space, and try again."
    if "lock" in cause:
        return "another program holds it, such as a database viewer. Close that, and try again."
    return f"{cause}. Check that the disk has room and can be written to."


@contextmanager
def open_database(folder: Path, database: Database | None = None) -> Iterator[Database]:
    """The study's database, migrated, or created if the study has never had one."""
    with explained(database or locate(folder)) as database:
        if not verify(folder, database):
            set_up(load_study(folder), database)
        elif not is_current(database):
            with database.exclusive() as connection:
                migrate(connection, str(database))
            refuse_an_older_copy(folder, database)
            database.write(_record_password)
            logging.getLogger(__name__).warning(
                "Upgraded %s. If a server is running on it, restart that.", database
            )
        refuse_an_older_copy(folder, database)
        home.settle(folder, study_id(folder))
        if database.read(plans.is_new, folder):
            with suppress(DBAPIError):  # a later command will store it
                database.write(plans.store, folder)
        if database.read(private_questions.unrecorded, folder):
            database.write(private_questions.store, folder)
        ledger_copy.refresh(database, folder)
        yield database


@contextmanager
def open_to_read(folder: Path) -> Iterator[Database]:
    """Also on a full or read-only disk, where SQLite cannot even begin to read in place."""
    with ExitStack() as stack:
        database = locate(folder)
        try:
            stack.enter_context(open_database(folder, database))
        except Unusable as error:
            if not (database.file and database.file.exists()):
                raise
            refuse_a_copy(folder, database)
            database = stack.enter_context(scratch_copy(database.file))
            try:
                owned_database_id(folder, database)
                with database.exclusive() as connection:
                    migrate(connection, str(database))
                refuse_an_older_copy(folder, database)
                database.write(private_questions.store, folder)
            except DBAPIError:
                raise error from None
        yield database


def _record_password(connection: Connection) -> None:
    """0.1.0 kept no entry for a new password, so an old backup would bring back the one before it."""
    if not ledger.latest(connection, Kind.PASSWORD):
        ledger.record(connection, Kind.PASSWORD, label=study_row(connection).password_hash)


def refuse_a_copy(folder: Path, database: Database) -> None:
    is_inside = database.file is not None and database.file.resolve().is_relative_to(folder.resolve())
    home.refuse_a_copy(folder, study_id(folder), has_own_database=is_inside)


def verify(folder: Path, database: Database) -> bool:
    """Refuses a database that is not this study's, and changes nothing. True if it is already set up."""
    refuse_a_copy(folder, database)
    database_id = owned_database_id(folder, database)
    marker = folder / MARKER_FILE
    if marker.exists() and marker.read_text("utf-8").strip() != database_id:
        raise InputError(
            f"This study has used another database than {database}. Set DATABASE_URL as it was, or move the "
            f"data here with `webexp restore`. To use this database as it is, delete {marker}."
        )
    if database_id is None and not database.is_sqlite:
        encoding = database.read(
            lambda connection: connection.exec_driver_sql("SHOW server_encoding").scalar()
        )
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise InputError(
                f"{database} is in {encoding}, which cannot hold all that people type. "
                "Create it again with ENCODING 'UTF8'."
            )
    return database_id is not None


def owned_database_id(folder: Path, database: Database) -> str | None:
    """None for a fresh database. Refuses one that is in other use."""
    if database.is_sqlite and not Path(str(database)).exists():
        return None
    with database.snapshot() as connection:
        tables = set(inspect(connection).get_table_names())
        if not tables & {"alembic_version", *schema.metadata.tables}:
            return None
        identity = select(schema.study.c.id, schema.study.c.database_id)
        row = connection.execute(identity).first() if "study" in tables else None
    if row is None or row.id != study_id(folder):
        raise InputError(f"{database} belongs to another study. Give each study a database of its own.")
    return row.database_id


def refuse_an_older_copy(folder: Path, database: Database) -> None:
    harmless = (Kind.PLAN, Kind.EXPORT, Kind.REPORT, Kind.LOSS)
    unknown = ledger_copy.read(folder, but=database.read(ledger.ids))
    if unknown:  # perhaps only because a decision was taken a moment ago
        unknown = {key: unknown[key] for key in unknown.keys() - database.read(ledger.ids)}
    if missing := [entry for entry in unknown.values() if entry.kind not in harmless]:
        raise InputError(
            f"{database} lacks {len(missing)} decisions that {folder / ledger_copy.NAME} "
            "records, so it is an older copy. Run `webexp restore` with your latest backup."
        )


def set_up(study: Study, database: Database) -> None:
    with database.exclusive() as connection:
        migrate(connection, str(database))
        if connection.scalar(select(schema.study.c.id)):
            return  # another host was quicker
        store_design(connection, study.design)
        connection.execute(
            insert(schema.study).values(
                id=study.settings.identity.id,
                database_id=secrets.token_hex(8),
                design=study.design.id,
                recruitment=study.settings.recruitment.model_dump(),
                consented={},
                secret_key=secrets.token_hex(32),
                password_hash=study.settings.identity.first_password_hash,
            )
        )


def publish(connection: Connection, study: Study) -> None:
    """Makes the folder's design the one that newcomers get, on every host."""
    study_row(connection, lock=True)
    refuse_another_currency(connection, study)
    store_design(connection, study.design)
    recruitment = study.settings.recruitment.model_dump()
    connection.execute(update(schema.study).values(design=study.design.id, recruitment=recruitment))
    slots.recount(connection)
    plans.store(connection, study.folder)
    private_questions.store(connection, study.folder)


def refuse_another_currency(connection: Connection, study: Study) -> None:
    # By name, since `check` also reads a database that has not been migrated.
    row = connection.execute(select(schema.study.c.design, schema.study.c.consented)).one()
    currency = load_design(connection, row.design).pay.currency
    if any(row.consented.values()) and currency != study.design.pay.currency:
        raise InputError(
            f"{study.folder / 'study.toml'}, pay.currency: people have been promised {currency}, and one "
            "bonus list cannot mix currencies. Change it back, or start a new study."
        )


def remember(folder: Path, database: Database) -> None:
    """Ties the folder to this place and this database."""
    home.settle(folder, study_id(folder))
    marker, database_id = folder / MARKER_FILE, database.read(study_row).database_id
    if not marker.exists() or marker.read_text("utf-8").strip() != database_id:
        # A host may mount the folder read-only.
        with suppress(OSError, InputError), staged_file(marker) as draft:
            draft.write_text(database_id + "\n", "utf-8")
    ledger_copy.refresh(database, folder)
