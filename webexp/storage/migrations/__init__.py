"""Brings a database of any earlier release up to this one."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from stimuli.errors import InputError
from webexp.storage.database import Database
from webexp.storage.schema import PERSONAL


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def is_current(database: Database) -> bool:
    with database.snapshot() as connection:
        head = ScriptDirectory.from_config(alembic_config(connection)).get_current_head()
        return MigrationContext.configure(connection).get_current_revision() == head


def migrate(connection: Connection, name: str) -> None:
    config = alembic_config(connection)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    if MigrationContext.configure(connection).get_current_revision() not in (None, *known):
        raise InputError(f"{name} was written by a newer release. Upgrade intent-study.")
    command.upgrade(config, "head")
    if connection.dialect.name == "postgresql":
        _keep_no_statistics(connection)


def _keep_no_statistics(connection: Connection) -> None:
    sampled = text(
        "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute "
        "WHERE attrelid = CAST(:table AS regclass) AND attstattarget IS DISTINCT FROM 0"
    )
    for table, names in PERSONAL.items():
        # Giving a column its own type again drops the statistics that it has.
        if changes := [
            f"ALTER {name} TYPE {kind}, ALTER {name} SET STATISTICS 0"
            for name, kind in connection.execute(sampled, {"table": table})
            if name in names
        ]:
            connection.exec_driver_sql(f"ALTER TABLE {table} {', '.join(changes)}")
