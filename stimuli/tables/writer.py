"""Writes a table that people will open in a spreadsheet."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from stimuli.tables.cells import guard

Rows = Iterable[Sequence[object]]


def write_table(path: Path, header: Sequence[str], rows: Rows) -> None:
    """Write CSV that Excel, R and pandas all open correctly, or .tsv or .xlsx if the name says so."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        write_sheets(path, {"Sheet": chain([header], rows)})
        return
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter="\t" if suffix == ".tsv" else ",").writerows(
            _guarded(chain([header], rows))
        )


def write_sheets(path: Path, sheets: Mapping[str, Rows]) -> None:
    """A workbook of several tables, by name. Each begins with its header."""
    from stimuli.tables.workbook_writer import write_workbook

    write_workbook(path, {name: _guarded(rows) for name, rows in sheets.items()})


def _guarded(rows: Rows) -> Rows:
    rest = iter(rows)
    while some := list(islice(rest, 1000)):
        # Values repeat, and few need a guard, so most rows pass as they are.
        risky = {one for one in set().union(*some) if isinstance(one, str) and guard(one) != one}
        yield from (
            ([guard(str(one)) if one in risky else one for one in row] for row in some) if risky else some
        )
