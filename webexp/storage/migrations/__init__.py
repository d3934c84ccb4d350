"""Brings a database of any earlier release up to this one."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from stimuli.errors import InputError
from webexp.storage.database import Database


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
