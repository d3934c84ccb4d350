import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from stimuli.support.console import working
from webexp.commands._shell import quoted

if TYPE_CHECKING:
    from webexp.decisions.records import Records
    from webexp.storage.database import Database

study_folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
data_folder = click.option(
    "--out", required=True, metavar="DATA", type=click.Path(path_type=Path), help="Where to write."
)
person_id = click.argument("person", metavar="ID")
yes_option = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")


@contextmanager
def opened(folder: Path) -> Iterator["Database"]:
    from webexp.storage.opening import open_database

    with ExitStack() as stack:
        with working("Opening the study"):  # an upgrade can take long
            database = stack.enter_context(open_database(folder))
        yield database


@contextmanager
def deciding(folder: Path) -> Iterator["Records"]:
    from webexp.decisions.records import Records

    with opened(folder) as database:
        yield Records(folder, database, scrub)


def scrub(database: "Database") -> None:
    from webexp.storage import scrubbing

    while not scrubbing.scrub(database):
        tell("Waiting for another reader, such as an export, before clearing the database's files...")
        time.sleep(2)


def tell(message: str) -> None:
    """Standard output is kept for what can be pasted."""
    click.echo(message, err=True)


def confirm(question: str, yes: bool) -> None:
    if not yes and sys.stdin.isatty():
        click.confirm(question, abort=True, err=True)


def introduce(records: "Records", person: str) -> None:
    """Shows who is meant, before anything is decided about them."""
    from webexp.commands._introduction import introduction

    click.echo(records.database.read(introduction, person))


def introduce_all(records: "Records", person: str) -> list[str]:
    """The same for a decision that concerns every run under an ID. Returns their pseudonyms."""
    from webexp.participation.participant import runs_of

    runs = records.database.read(runs_of, person)
    for run in runs:
        introduce(records, run)
    return runs


def how_to_undo(folder: Path, decision: str) -> str:
    return f"To take this back: webexp undo {quoted(folder)} {decision}"


def people(count: int) -> str:
    return f"{count:,} {'person' if count == 1 else 'people'}"
