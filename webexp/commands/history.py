from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import study_folder, tell


@click.command()
@study_folder
@click.argument("person", metavar="[ID]", required=False)
def command(folder: Path, person: str | None) -> None:
    """List the decisions about the study, or about one person."""
    from webexp.commands._introduction import introduction
    from webexp.decisions.erasure import waiting_requests
    from webexp.decisions.history import history
    from webexp.participation.participant import runs_of
    from webexp.storage.opening import open_to_read

    with open_to_read(folder) as database, database.snapshot() as connection:
        runs = runs_of(connection, person) if person else []
        for run in runs or (None,):
            if run:
                click.echo(introduction(connection, run))
            with working("Reading the history"):
                decisions = history(connection, run)
            click.echo("\n".join(map(str, decisions)) or "No decision has been taken.")
        for request in waiting_requests(connection):
            if not person or request.participant in runs:
                tell(f"{request.participant} is waiting: erase them, or undo {request.decision} to decline.")
