from contextlib import suppress
from pathlib import Path

import click

from stimuli.errors import InputError
from stimuli.support.console import working
from webexp.commands._shared import data_folder, deciding, study_folder, tell


@click.command()
@study_folder
@data_folder
@click.option(
    "--public", is_flag=True, help="For sharing: no free text, politics or dates, and ages in bands."
)
# The server records its own jobs: at their low priority they would hold the write lock for seconds.
@click.option("--as-job", is_flag=True, hidden=True)
def command(folder: Path, out: Path, public: bool, as_job: bool) -> None:
    """Write the data folder, also while the study runs.

    If DATA ends in .zip, the folder is written as one archive. If it ends in .xlsx, the tables are
    written as one workbook, to look at.
    """
    from stimuli.support.output import refuse_an_archive
    from webexp.export.folder import export
    from webexp.export.packed import PACKERS, export_packed
    from webexp.storage import ledger, private_questions
    from webexp.storage.opening import Unusable, open_to_read
    from webexp.study.folder import load_study

    refuse_an_archive(out, folder)
    if public:
        private_questions.refuse_a_slip(folder)
    upcoming = None
    with suppress(InputError):  # a mistake in the design stops no export
        upcoming = load_study(folder).design
    with working("Exporting"), open_to_read(folder) as database:
        write = export_packed if out.suffix.lower() in PACKERS else export
        count = write(database, out, public=public, upcoming=upcoming)
    click.echo(f"Exported {count} participant{'s' * (count != 1)} to {out}.")
    if as_job:
        return
    try:
        with deciding(folder) as records:
            records.decide(ledger.record, ledger.Kind.EXPORT)
    except Unusable as error:
        tell(f"The export is whole, but is missing from the study's history. {error}")
