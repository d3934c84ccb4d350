"""An export as one file: the data folder in an archive, or its tables in a workbook."""

from pathlib import Path
from shutil import make_archive

from sqlalchemy import func, select

from stimuli.errors import InputError
from stimuli.support.output import staged_file
from stimuli.support.scratch import scratch_folder
from stimuli.tables.writer import write_sheets
from webexp.export.folder import count, export
from webexp.export.tables import tables
from webexp.storage.database import Database
from webexp.storage.schema import trials
from webexp.study.design import Design

MAX_SHEET_ROWS = 1_048_575


def export_packed(database: Database, out: Path, *, public: bool, upcoming: Design | None = None) -> int:
    """Returns the number of participants."""
    if out.exists():
        raise InputError(f"{out} already exists. Give the file a new name.")
    with staged_file(out) as file:
        return PACKERS[out.suffix.lower()](database, file, public, upcoming)


def _archive(database: Database, file: Path, public: bool, upcoming: Design | None) -> int:
    with scratch_folder() as folder:
        people = export(database, folder, public=public, upcoming=upcoming)
        Path(make_archive(str(file.with_name("archive")), "zip", folder)).replace(file)
    return people


def _workbook(database: Database, file: Path, public: bool, _upcoming: Design | None) -> int:
    with database.snapshot() as connection:
        if connection.execute(select(func.count()).select_from(trials)).scalar_one() > MAX_SHEET_ROWS:
            raise InputError(f"A sheet holds {MAX_SHEET_ROWS:,} answers, and there are more. Export a .zip.")
        write_sheets(file, tables(connection, public=public))
        return count(connection)


PACKERS = {".zip": _archive, ".xlsx": _workbook}
