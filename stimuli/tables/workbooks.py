"""Excel workbooks. Imported only when one is met, because openpyxl is slow to load."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.escape import unescape

from stimuli.errors import InputError
from stimuli.tables.cells import column_name
from stimuli.tables.sheets import Sheet, find_header

MAX_UNPACKED_MB = 600

# What XML cannot hold is written as _xHHHH_, so an underscore that starts such a code needs one too.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


@contextmanager
def workbook_sheet(path: Path, required: Sequence[str]) -> Iterator[Sheet]:
    """The one visible sheet that has the required columns."""
    with path.open("rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and features that it skips
        with _readable(path):
            unpacked = sum(part.file_size for part in ZipFile(file).infolist())
        if unpacked > MAX_UNPACKED_MB * 10**6:
            raise InputError(
                f"{path} unpacks to more than the limit of {MAX_UNPACKED_MB} MB. Save it as CSV."
            )
        with _readable(path):
            pages = load_workbook(file, read_only=True, data_only=True).worksheets
        bodies = {page.title: _rows(path, page) for page in pages if page.sheet_state == "visible"}
        yield _choose(
            path,
            {title: Sheet(find_header(body, required), body, None, title) for title, body in bodies.items()},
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
    except Exception as error:  # a damaged workbook fails in zipfile, zlib, XML or openpyxl, each its own way
        raise InputError(f"{path} is damaged or not an .xlsx workbook. Save it as .xlsx or CSV.") from error


def _rows(path: Path, page: Any) -> Iterator[list[str]]:
    page.reset_dimensions()  # some programs state too small a range, and openpyxl would trust it
    with _readable(path):
        for values in page.iter_rows(values_only=True):
            yield [_text(value) for value in values]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return unescape(value)
        case bool():
            return str(value).upper()
        case float():
            return repr(value).removesuffix(".0")
    return str(value)


def write_workbook(path: Path, sheets: Mapping[str, Iterable[Sequence[object]]]) -> None:
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        page.freeze_panes = "A2"
        for row in rows:
            page.append([_text_cell(page, value) if isinstance(value, str) else value for value in row])
    book.save(path)


def _text_cell(page: Any, text: str) -> Any:
    cell = WriteOnlyCell(page, _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text))
    cell.data_type = "s"  # openpyxl would take "#N/A" for an error value
    return cell
