from pathlib import Path

import click

from webexp.commands._shared import data_folder, opened, study_folder


@click.command()
@study_folder
@data_folder
@click.option(
    "--public", is_flag=True, help="For sharing: no free text, politics or dates, and ages in bands."
)
def command(folder: Path, out: Path, public: bool) -> None:
    """Write the data folder, also while the study runs.

    If DATA ends in .zip, the folder is written as one archive.
    """
    from shutil import make_archive
    from tempfile import TemporaryDirectory

    from stimuli.support.output import staged_file
    from webexp.export.folder import export

    if out.suffix == ".zip" and out.exists():
        raise click.ClickException(f"{out} already exists. Give the archive a new name.")
    with opened(folder) as database:
        if out.suffix == ".zip":
            with TemporaryDirectory() as scratch, staged_file(out) as archive:
                people = export(database, Path(scratch), public=public)
                make_archive(str(archive.with_suffix("")), "zip", scratch)
        else:
            people = export(database, out, public=public)
    click.echo(f"Exported {people} participants from {database} to {out}.")
