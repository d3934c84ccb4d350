from pathlib import Path

import click

from webexp.commands._shared import deciding, study_folder


@click.command()
@study_folder
def command(folder: Path) -> None:
    """Let newcomers in again."""
    from webexp.decisions import door

    with deciding(folder) as records:
        records.decide(door.reopen)
    click.echo("The study is open to newcomers, up to its cap if it has one.")
