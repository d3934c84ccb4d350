"""Where the header is in a saved file, and the raw rows under it."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.tables.cells import column_name

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 100
MAX_COLUMNS = 1000


class Header(NamedTuple):
    row: int
    cells: list[str]
    names: list[str]
    missing: list[str]

    @property
    def fit(self) -> tuple[int, int]:
        return -len(self.missing), sum(map(bool, self.names))


@dataclass(frozen=True)
class Sheet:
    header: Header
    body: Iterator[list[str]]
    separator: str | None  # None in a workbook
    title: str = ""  # of a worksheet


def find_header(rows: Iterable[list[str]], required: Sequence[str]) -> Header:
    """Read up to the first row that names every required column. Failing that, give the closest row."""
    closest = Header(0, [], [], list(required))
    # "WorkerId" and "Worker ID" are the same column.
    wanted = {column_name(name).replace("_", ""): column_name(name) for name in required}
    for number, cells in enumerate(islice(rows, MAX_TITLE_ROWS + 1), 1):
        names = [wanted.get(name.replace("_", ""), name) for name in map(column_name, cells[:MAX_COLUMNS])]
        header = Header(number, cells, names, [name for name in required if column_name(name) not in names])
        if any(names) and not header.missing:
            return header
        closest = max(closest, header, key=lambda header: header.fit)
    return closest


def text_sheet(path: Path, required: Sequence[str], stray_quotes: bool) -> Sheet:
    """A delimited file, split at whichever separator brings out the header.

    Excel's `sep=;` line needs no care: it is one more title row.
    """
    data = read_text(path).encode()  # StringIO would hold four bytes for each character
    sheets = (_split(path, data, separator, required, stray_quotes) for separator in SEPARATORS)
    return max(sheets, key=lambda sheet: sheet.header.fit)


def _split(path: Path, data: bytes, separator: str, required: Sequence[str], stray_quotes: bool) -> Sheet:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")
    try:
        header = find_header(csv.reader(lines, delimiter=separator, skipinitialspace=True), required)
    except csv.Error:
        header = Header(0, [], [], list(required))
    if stray_quotes:
        return Sheet(header, (_line(line, separator) for line in lines), separator)
    return Sheet(header, _records(path, lines, separator, header.row), separator)


def _line(line: str, separator: str) -> list[str]:
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    return line.split(separator)


def _records(path: Path, lines: Iterable[str], separator: str, row: int) -> Iterator[list[str]]:
    # Unless it is strict, the reader lets an unclosed quote swallow the rows after it.
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            row += 1
            yield cells
    except csv.Error as error:
        raise InputError(
            f'{path}, row {row + 1}: a cell opens with a quote (") but does not end with one, or is longer '
            f"than {csv.field_size_limit():,} characters. Close the quote, and double any quote inside it."
        ) from error
