from pathlib import Path

import click

from webexp.commands._shared import opened, scrub, study_folder


@click.command()
@study_folder
@click.argument("person", metavar="ID")
def command(folder: Path, person: str) -> None:
    """Erase one person's answers for good.

    ID is their recruiter ID, or the reference on their last page. Their bonus is still owed.
    """
    from webexp.decisions.erasure import erase
    from webexp.participation.participant import find_person

    with opened(folder) as database:
        database.write(lambda connection: erase(connection, find_person(connection, person)))
        scrub(database)
    click.echo(f"The answers of {person} are erased. Replace any earlier exports and backups.")
