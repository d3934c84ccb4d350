"""Finds a study's database, and refuses the wrong one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, insert, inspect, select, update
from sqlalchemy.exc import DBAPIError

from stimuli.errors import InputError
from webexp.storage import ledger, schema
from webexp.storage.database import Database
from webexp.storage.designs import current_design, store_design, study_row
from webexp.storage.location import locate
from webexp.storage.migrations import is_current, migrate
from webexp.study.folder import Study, load_study, study_id

# Written when a study is first served. It is how a folder knows that an empty database is the wrong one.
MARKER_FILE = "database.id"


@contextmanager
def explained(database: Database) -> Iterator[Database]:
    """Closes the database afterwards, and turns its failures into messages."""
    try:
        with database:
            yield database
    except DBAPIError as error:
        cause = str(error.orig).strip().splitlines()[0]
        cure = "If it is damaged, move it away and run `webexp restore`."
        raise InputError(
            f"{database} cannot be used: {cause}. {cure if database.is_sqlite else 'Check DATABASE_URL.'}"
        ) from error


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
        try:
            yield database
        finally:
            ledger.update_copy(database, folder)


def verify(folder: Path, database: Database) -> bool:
    """Refuses a database that is not this study's, and changes nothing. True if it is already set up."""
    database_id = owned_database_id(folder, database)
    marker = folder / MARKER_FILE
    if marker.exists() and marker.read_text("utf-8").strip() != database_id:
        raise InputError(
            f"This study has used another database than {database}. Set DATABASE_URL as it was, or move the "
            f"data here with `webexp restore`. To use this database as it is, delete {marker}."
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
    copied = ledger.copied_entries(folder)
    with database.snapshot() as connection:
        missing = copied.keys() - set(connection.scalars(select(schema.ledger.c.id)))
    if missing:
        raise InputError(
            f"{database} lacks {len(missing)} payments or erasures that {folder / ledger.COPY} "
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


def refuse_another_currency(connection: Connection, study: Study) -> None:
    currency = current_design(connection).pay.currency
    if any(study_row(connection).consented.values()) and currency != study.design.pay.currency:
        raise InputError(
            f"{study.folder / 'study.toml'}, pay.currency: people have been promised {currency}, and one "
            "bonus list cannot mix currencies. Change it back, or start a new study."
        )


def remember(folder: Path, database: Database) -> None:
    with database.snapshot() as connection, suppress(OSError):  # a host may mount the folder read-only
        (folder / MARKER_FILE).write_text(study_row(connection).database_id + "\n", "utf-8")
