from pathlib import Path

import click

from webexp.commands._shared import deciding, study_folder


@click.command()
@study_folder
def command(folder: Path) -> None:
    """Turn newcomers away. People inside can finish."""
    from webexp.decisions import door

    with deciding(folder) as records:
        records.decide(door.close)
    click.echo("The study is closed to newcomers.")
