"""Writes a table that people will open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from stimuli.tables.cells import guard


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV that Excel, R and pandas all open correctly, or .tsv or .xlsx if the name says so."""
    guarded = (
        [guard(value) if isinstance(value, str) else value for value in row] for row in chain([header], rows)
    )
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        from stimuli.tables.workbooks import write_workbook

        write_workbook(path, guarded)
        return
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter="\t" if suffix == ".tsv" else ",").writerows(guarded)
