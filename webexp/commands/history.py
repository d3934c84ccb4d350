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
    from webexp.participation.participant import find_person
    from webexp.storage.opening import open_to_read

    with open_to_read(folder) as database, database.snapshot() as connection:
        if person:
            click.echo(introduction(connection, person))
        pseudonym = find_person(connection, person, lock=False).row.id if person else None
        with working("Reading the history"):
            decisions = history(connection, pseudonym)
        click.echo("\n".join(map(str, decisions)) or "No decision has been taken.")
        for request in waiting_requests(connection):
            if pseudonym in (None, request.participant):
                tell(f"{request.participant} is waiting: erase them, or undo {request.decision} to decline.")
