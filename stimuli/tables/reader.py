"""Reads a table as people save it, into columns of text."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.text import check_file
from stimuli.tables.cells import decimal_mark, parse_number, unguard
from stimuli.tables.sheets import MAX_COLUMNS, Sheet, text_sheet
from stimuli.tables.workbooks import workbook_sheet

MAX_CELLS = 50_000_000
_BATCH_ROWS = 500
# An empty row, or what a table brings from a chat or a web page: a code fence, or a rule under its header.
_NO_RECORD = re.compile(r"|(```|~~~)[`~]*\w*|:?---[-:\s]*")


@dataclass(frozen=True)
class Table:
    path: Path
    columns: dict[str, list[str]]  # column_name(header) -> cells as text, stripped; "" is empty
    rows: list[int]  # each record's row number in the file, for messages
    separator: str | None = ","  # None in a workbook

    def number(self, text: str) -> float:
        """A cell of this table as a finite number, or a ValueError that says why it is not one."""
        return parse_number(text, self._is_decimal)

    def _is_decimal(self, mark: str) -> bool | None:
        if mark == "." and self.separator in (",", None):
            return True
        return mark in self._decimal_marks if len(self._decimal_marks) == 1 else None

    @cached_property
    def _decimal_marks(self) -> set[str | None]:
        return {decimal_mark(cell) for column in self.columns.values() for cell in set(column)} - {None}


def read_table(
    path: Path, required: Sequence[str], *, keep: Container[str] | None = None, stray_quotes: bool = False
) -> Table:
    """Read the table whose header has the `required` columns from a delimited file or a workbook.

    `keep` limits the columns that are held. With `stray_quotes`, each line is one row, and a quote that
    does not close is an ordinary character.
    """
    check_file(path)
    with path.open("rb") as file:
        signature = file.read(4)
    if signature == b"\xd0\xcf\x11\xe0":
        raise InputError(
            f"{path} is an old .xls workbook, or has a password. Save it as .xlsx or CSV, without a password."
        )
    if signature == b"PK\x03\x04":
        return _collect(path, workbook_sheet(path, required), keep)
    return _collect(path, text_sheet(path, required, stray_quotes), keep)


def _collect(path: Path, sheet: Sheet, keep: Container[str] | None) -> Table:
    names = [name if keep is None or name in keep else "" for name in _names(path, sheet)]
    table = Table(path, {name: [] for name in names if name}, [], sheet.separator)
    records = _records(path, sheet)
    while batch := list(islice(records, _BATCH_ROWS)):
        numbers, rows = zip(*batch, strict=True)
        table.rows.extend(numbers)
        if len(table.rows) * len(names) > MAX_CELLS:
            raise InputError(f"{path} has more than the limit of {MAX_CELLS:,} cells. Remove unused columns.")
        for name, cells in zip(names, zip(*rows, strict=True), strict=True):
            if name:
                # Equal cells are cleaned once and share one string, which saves most of the memory.
                cleaned = {cell: unguard(cell.strip()).strip() for cell in set(cells)}
                table.columns[name].extend(map(cleaned.__getitem__, cells))
    return table


def _names(path: Path, sheet: Sheet) -> list[str]:
    row, cells, names, missing = sheet.header
    if not cells:
        raise InputError(f"{path} is empty, or has no header row. Its first row should name the columns.")
    if missing:
        found = ", ".join(filter(None, names))
        raise InputError(
            f"{path} has no column named {' or '.join(map(repr, missing))}. The closest thing to a header "
            f"is row {row}: {found[:200]}. Add or rename the column, or check that this is the right file."
        )
    if any(cells[MAX_COLUMNS:]):
        raise InputError(f"{path} has more than the limit of {MAX_COLUMNS:,} columns. Remove unused ones.")
    for name, count in Counter(names).items():
        if name and count > 1:
            raise InputError(f"{path}, row {row}: {count} columns are named {name!r}. Keep only one.")
    return names


def _records(path: Path, sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold something, with their numbers, each as wide as the header."""
    header = sheet.header.cells[:MAX_COLUMNS]
    width = len(header)
    for row, cells in enumerate(sheet.body, sheet.header.row + 1):
        if len(cells) != width:
            # In a workbook, cells beside the table are notes. In text, they mean that values have shifted.
            if sheet.separator and "".join(cells[width:]).strip():
                raise InputError(
                    f"{path}, row {row} has {len(cells)} cells, but the header has {width}. "
                    f"Put quotes around any value that contains {sheet.separator!r}."
                )
            if not cells:
                continue
            cells = cells[:width] + [""] * (width - len(cells))
        # The header comes again where two files were joined.
        if cells != header and (cells[0][:1].isalnum() or not _NO_RECORD.fullmatch("".join(cells).strip())):
            yield row, cells
