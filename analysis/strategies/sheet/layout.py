"""The parts of a coding sheet that lie outside its table: headings as typed, hidden columns, stray notes."""

from dataclasses import dataclass, field
from pathlib import Path
from zipfile import is_zipfile

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from analysis.strategies.sheet.reader import REQUIRED
from stimuli.errors import InputError
from stimuli.tables.cells import unguard
from stimuli.tables.sheets import Sheet, text_sheet
from stimuli.tables.workbooks import workbook_sheet


@dataclass(frozen=True)
class Layout:
    headings: dict[str, str]  # as people typed them, by column name
    unheaded: dict[str, str]  # entries with no heading above them, by cell
    hidden: set[str] = field(default_factory=set)  # column names
    comments: list[str] = field(default_factory=list)  # the cells that have one
    other_pages: dict[str, list[list[str]]] = field(default_factory=dict)  # further worksheets' rows


def read_layout(path: Path) -> Layout:
    if not is_zipfile(path):
        sheet = text_sheet(path, REQUIRED, stray_quotes=False)
        return Layout(_headings(sheet), _unheaded(sheet))
    sheet = workbook_sheet(path, REQUIRED)
    with path.open("rb") as file:
        pages = {page.title: page for page in load_workbook(file).worksheets}
    table = pages.pop(sheet.title)
    hidden = [columns for columns in table.column_dimensions.values() if columns.hidden]
    return Layout(
        _headings(sheet),
        _unheaded(sheet),
        {name for columns in hidden for name in sheet.header.names[columns.min - 1 : columns.max]},
        [cell.coordinate for row in table.iter_rows() for cell in row if cell.comment],
        {
            title: rows
            for title, page in pages.items()
            if (rows := [[str(value).strip() for value in row if value] for row in page.values if any(row)])
        },
    )


def refuse_losses(path: Path, layout: Layout) -> None:
    """Stop before a rewrite loses anything that people entered."""
    for places, what, cure in (
        (layout.unheaded, "the entry in cell", "Give its column a heading"),
        (layout.other_pages, "the worksheet", "Move it to another file"),
        (layout.comments, "the comment on cell", "Move it to a column"),
    ):
        for place in places:
            raise InputError(f"{path}: writing the sheet again would lose {what} {place}. {cure} first.")


def _headings(sheet: Sheet) -> dict[str, str]:
    header = sheet.header
    return {name: unguard(cell.strip()) for name, cell in zip(header.names, header.cells, strict=False)}


def _unheaded(sheet: Sheet) -> dict[str, str]:
    return {
        f"{get_column_letter(column + 1)}{row}": cell
        for row, cells in enumerate(sheet.body, sheet.header.row + 1)
        for column, cell in enumerate(cells)
        if cell.strip() and not any(sheet.header.names[column : column + 1])
    }
