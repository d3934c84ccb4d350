from pathlib import Path

import click

from webexp.commands._shared import opened, study_folder


@click.command()
@study_folder
@click.argument("person", metavar="ID")
@click.confirmation_option(prompt="This run will never be analysed or paid. Is it your own?")
def command(folder: Path, person: str) -> None:
    """Turn your own test run into a preview."""
    from webexp.participation.enrolment import mark_as_preview

    with opened(folder) as database:
        database.write(mark_as_preview, person)
    click.echo(f"The run of {person} is now a preview. It takes no slot, and is not analysed or paid.")
