"""Writes Excel workbooks. Imported only then, because openpyxl is slow to load."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

# What XML cannot hold is written as _xHHHH_, so an underscore that starts such a code needs one too.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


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
