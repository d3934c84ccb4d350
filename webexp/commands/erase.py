from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import confirm, deciding, introduce_all, person_id, study_folder, yes_option


@click.command()
@study_folder
@person_id
@yes_option
def command(folder: Path, person: str, yes: bool) -> None:
    """Erase one person's answers for good.

    ID is their recruiter ID, or the reference on their last page. Their bonus is still owed.
    """
    from webexp.decisions.erasure import erase

    with deciding(folder) as records:
        runs = introduce_all(records, person)
        confirm("Erase their answers? This cannot be undone.", yes)
        with working("Erasing"):
            are_new = [records.decide(erase, run) for run in runs]
            if not all(are_new):
                records.clear_traces()  # in case the first try was cut short
    click.echo(f"The answers of {person} are erased. Replace any earlier exports and backups.")
