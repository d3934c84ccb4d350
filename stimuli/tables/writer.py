"""Writes a table that people will open in a spreadsheet."""

import csv
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from stimuli.tables.cells import guard

Rows = Iterable[Sequence[object]]

PART_ROWS = 5000


def write_table(path: Path, header: Sequence[str], rows: Rows) -> None:
    """Write CSV that Excel, R and pandas all open correctly, or .tsv or .xlsx if the name says so."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        write_sheets(path, {"Sheet": chain([header], rows)})
        return
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if suffix == ".tsv" else ",")
        for part in _guarded_parts(chain([header], rows)):
            writer.writerows(part)
            if len(part) == PART_ROWS:
                os.fsync(file.fileno())  # left to pile up, it would later hold up a database on this disk


def write_sheets(path: Path, sheets: Mapping[str, Rows]) -> None:
    """A workbook of several tables, by name. Each begins with its header."""
    from stimuli.tables.workbook_writer import write_workbook

    write_workbook(path, {name: chain.from_iterable(_guarded_parts(rows)) for name, rows in sheets.items()})


def _guarded_parts(rows: Rows) -> Iterator[list[Sequence[object]]]:
    rest = iter(rows)
    while part := list(islice(rest, PART_ROWS)):
        # Values repeat, and few need a guard, so most parts pass as they are.
        texts = (one for one in set().union(*part) if isinstance(one, str))
        safe: dict[object, str] = {one: guard(one) for one in texts if guard(one) != one}
        yield [[safe.get(one, one) for one in row] for row in part] if safe else part
