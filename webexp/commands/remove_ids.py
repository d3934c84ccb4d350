from pathlib import Path

import click

from stimuli.errors import InputError
from stimuli.support.console import working
from webexp.commands._shared import confirm, deciding, people, study_folder, yes_option


@click.command()
@study_folder
@click.option("--unreviewed", is_flag=True, help="Go on without Prolific's export.")
@yes_option
def command(folder: Path, unreviewed: bool, yes: bool) -> None:
    """Remove all recruiter IDs, once everyone is paid.

    This also closes the study for good, since it could no longer bar a retake, and erases the answers of
    those who returned it on Prolific.
    """
    from webexp.decisions import erasure

    with deciding(folder) as records:
        if obstacles := records.database.read(erasure.obstacles_to_removal, unreviewed=unreviewed):
            commands = "To review, pay and erase, see `webexp reconcile`, `bonuses` and `history`."
            raise InputError("\n".join([*obstacles, commands]))
        confirm("Nobody can be paid or found by their ID after this. Go on?", yes)
        returners = len(records.database.read(erasure.returners))
        with working("Removing the IDs"):
            removed = records.decide(erasure.remove_ids, unreviewed=unreviewed)
    click.echo(
        f"Removed {removed} recruiter IDs and closed the study. Delete old backups and bonus lists too."
    )
    if returners:
        click.echo(f"Also erased the answers of {people(returners)} who returned the study.")
