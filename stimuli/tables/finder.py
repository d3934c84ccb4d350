"""Finds a table in a folder, whatever it was saved as."""

from pathlib import Path

from stimuli.errors import InputError
from stimuli.tables.cells import column_name

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
UNREAD_SUFFIXES = (".xls", ".ods", ".numbers")


def find_table(folder: Path, stem: str) -> Path:
    """The one table in `folder` that is called `stem`, in any letter case and any format that we read."""
    if not folder.is_dir():
        problem = "is a file" if folder.exists() else "does not exist"
        raise InputError(f"{folder} {problem}. Name the folder that holds {stem}.csv.")
    named = sorted(path for path in folder.iterdir() if column_name(path.stem) == column_name(stem))
    # Lock files such as ~$trials.xlsx lie beside a table while it is open.
    named = [path for path in named if path.name[0] not in "~."]
    found = [path for path in named if path.suffix.lower() in SUFFIXES]
    if len(found) > 1:
        names = " and ".join(path.name for path in found)
        raise InputError(f"{folder} holds {names}. Keep the one to use, and move or rename the rest.")
    if found:
        return found[0]
    for path in named:
        if path.suffix.lower() in UNREAD_SUFFIXES:
            raise InputError(f"{path}: {path.suffix} files cannot be read. Save it as .xlsx or CSV.")
    raise InputError(f"{folder} has no {stem}.csv (or .tsv, .txt or .xlsx). Is it the right folder?")
