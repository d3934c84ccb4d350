"""Reads Excel workbooks."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from stimuli.errors import InputError
from stimuli.tables.cells import column_name
from stimuli.tables.sheets import Sheet, find_header

MAX_UNPACKED_MB = 600
# calamine makes room for every cell up to the furthest, and ends the process if there is none.
MAX_SPAN = 20_000_000

_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]+)(\d{1,10})["'][^>/]*>\s*<[^/]""")
_TEXT: dict[type, Callable[[Any], str]] = {
    float: lambda number: repr(number + 0).removesuffix(".0"),
    bool: lambda flag: str(flag).upper(),
    date: lambda day: str(datetime.combine(day, time())),
    CellError: lambda error: error.value,
}


def workbook_sheet(path: Path, required: Sequence[str]) -> Sheet:
    """The one visible sheet that has the required columns."""
    with _readable(path), path.open("rb") as file:
        _refuse_too_much(path, ZipFile(file))
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        pages = [
            book.get_sheet_by_name(page.name, load_merged_cells=False)
            for page in book.sheets_metadata
            if (page.typ, page.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    return _choose(path, {page.name: _sheet(page, required) for page in pages})


def _refuse_too_much(path: Path, archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 10**6:
        raise InputError(f"{path} unpacks to more than the limit of {MAX_UNPACKED_MB} MB. Save it as CSV.")
    if not any(name.lower().endswith("workbook.xml") for name in archive.namelist()):
        raise ValueError("another kind of archive, such as .ods")
    for part in archive.infolist():
        if part.filename.lower().endswith(".xml"):
            rows, columns = _span(archive.open(part))
            if rows * columns > MAX_SPAN:
                raise InputError(
                    f"{path} has a sheet that spans {rows:,} rows and {columns:,} columns, more than the "
                    f"limit of {MAX_SPAN:,} cells. Delete stray cells far from the table, or save it as CSV."
                )


def _span(part: IO[bytes]) -> tuple[int, int]:
    rows, columns, rest = 0, 0, b""
    while chunk := part.read(2**18):
        text, rest = rest + chunk, chunk[-1000:]  # a cell may lie across two chunks
        if cells := _FILLED_CELL.findall(text):
            letters, numbers = map(set, zip(*cells, strict=True))
            rows, columns = max(rows, *map(int, numbers)), max(columns, *map(_column_number, letters))
    return rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1][:5]))


def _sheet(page: CalamineSheet, required: Sequence[str]) -> Sheet:
    rows = page.iter_rows(preserve_errors=True) if page.start else ()
    body = ([_TEXT.get(type(value), str)(value) for value in row] for row in rows)
    header = find_header(body, required)
    # Every row is as wide as the widest, but the table ends with its header.
    width = max((number for number, cell in enumerate(header.cells, 1) if cell), default=0)
    return Sheet(
        header._replace(cells=header.cells[:width], names=header.names[:width]), body, None, page.name
    )


def _choose(path: Path, sheets: dict[str, Sheet]) -> Sheet:
    fitting = [title for title, sheet in sheets.items() if sheet.header.cells and not sheet.header.missing]
    fitting = [title for title in fitting if column_name(title) == column_name(path.stem)] or fitting
    if len(fitting) > 1:
        raise InputError(
            f"{path}: the sheets {', '.join(map(repr, fitting))} could each be the table. "
            f"Name the right one {path.stem!r}, or remove the others."
        )
    if not sheets:
        raise InputError(f"{path} has no visible sheet. Unhide the one with the table.")
    return sheets[fitting[0]] if fitting else max(sheets.values(), key=lambda sheet: sheet.header.fit)


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, PermissionError):
        raise
    except Exception as error:  # a damaged workbook fails in zipfile, zlib or calamine, each its own way
        raise InputError(f"{path} is damaged or not an .xlsx workbook. Save it as .xlsx or CSV.") from error
