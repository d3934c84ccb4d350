from pathlib import Path

import click

from webexp.commands._shared import opened, scrub, study_folder


@click.command()
@study_folder
@click.confirmation_option(prompt="Nobody can be paid or found by their ID after this. Go on?")
def command(folder: Path) -> None:
    """Remove all recruiter IDs, once everyone is paid.

    This also closes the study, since it could no longer bar a retake.
    """
    from webexp.decisions.erasure import remove_ids

    with opened(folder) as database:
        removed = database.write(remove_ids)
        scrub(database)
    click.echo(
        f"Removed {removed} recruiter IDs and closed the study. Delete old backups and bonus lists too."
    )
