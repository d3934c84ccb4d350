import time
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from webexp.storage.database import Database

study_folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
data_folder = click.option(
    "--out", required=True, metavar="DATA", type=click.Path(path_type=Path), help="Where to write."
)


def opened(folder: Path) -> AbstractContextManager["Database"]:
    from webexp.storage.opening import open_database

    return open_database(folder)


def scrub(database: "Database") -> None:
    while not database.scrub():
        click.echo("Waiting for an export or a backup to end, to clear the database's files...", err=True)
        time.sleep(2)
