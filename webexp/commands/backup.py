from pathlib import Path

import click

from webexp.commands._shared import opened, study_folder


@click.command()
@study_folder
@click.option("--out", required=True, metavar="FILE", type=click.Path(path_type=Path), help="A new file.")
def command(folder: Path, out: Path) -> None:
    """Copy the database to a file, also while the study runs."""
    from webexp.storage.backup import back_up

    with opened(folder) as database:
        back_up(database, out)
    click.echo(f"Copied {database} to {out}. It holds recruiter IDs, so keep it private.")
