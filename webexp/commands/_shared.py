from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from webexp.storage.database import Database

study_folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
data_folder = click.option(
    "--out", required=True, metavar="DATA", type=click.Path(path_type=Path), help="Where to write."
)


@contextmanager
def opened(folder: Path) -> Iterator["Database"]:
    from webexp.storage.opening import open_database

    with open_database(folder) as database:
        yield database


def scrub(database: "Database") -> None:
    import time

    while not database.scrub():
        click.echo("Waiting for an export or a backup to end, to clear the database's files...", err=True)
        time.sleep(2)
