from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import study_folder


@click.command()
@study_folder
@click.option("--out", required=True, metavar="FILE", type=click.Path(path_type=Path), help="A new file.")
def command(folder: Path, out: Path) -> None:
    """Copy the database to a file, also while the study runs."""
    from stimuli.support.output import refuse_an_archive
    from webexp.storage.backup import back_up
    from webexp.storage.opening import open_to_read

    refuse_an_archive(out, folder)
    with working("Copying"), open_to_read(folder) as database:
        back_up(database, out)
    click.echo(f"Copied the database to {out}. It holds recruiter IDs, so keep it private.")
