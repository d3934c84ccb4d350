from pathlib import Path

import click

from webexp.commands._shared import (
    confirm,
    deciding,
    how_to_undo,
    introduce,
    person_id,
    study_folder,
    yes_option,
)


@click.command()
@study_folder
@person_id
@yes_option
def command(folder: Path, person: str, yes: bool) -> None:
    """Turn your own test run into a preview."""
    from webexp.decisions.exclusions import mark_as_preview

    with deciding(folder) as records:
        introduce(records, person)
        confirm("A preview is not analysed or paid. Is this run your own?", yes)
        decision = records.decide(mark_as_preview, person)
    click.echo(
        f"The run of {person} is now a preview. It takes no slot, is not analysed, and is in no new batch."
    )
    click.echo(how_to_undo(folder, decision))
