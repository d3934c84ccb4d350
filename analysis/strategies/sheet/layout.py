"""The parts of a coding sheet that lie outside its table: headings as typed, stray notes, and styling."""

from pathlib import Path
from zipfile import is_zipfile

from openpyxl import load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from analysis.dataset.codes import STRATEGIES
from analysis.strategies.sheet.reader import CODE_COLUMNS, COLUMNS, REQUIRED
from stimuli.errors import InputError
from stimuli.tables.cells import unguard
from stimuli.tables.sheets import Sheet, text_sheet
from stimuli.tables.workbooks import workbook_sheet

_WIDTHS = {"strategy_text": 80, "confidence": 12, "review": 9}
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # points


def read_headings(path: Path) -> dict[str, str]:
    """Each column's heading as people typed it. Refuses a sheet with entries that a rewrite would lose."""
    if not is_zipfile(path):
        return _headings(path, text_sheet(path, REQUIRED, stray_quotes=False))
    with workbook_sheet(path, REQUIRED) as sheet:
        headings = _headings(path, sheet)
    with path.open("rb") as file:
        pages = [page for page in load_workbook(file).worksheets if any(map(any, page.values))]
    if len(pages) > 1:
        titles = ", ".join(page.title for page in pages)
        raise _would_lose(
            path, f"all but one of its worksheets ({titles})", "Move the others to another file"
        )
    for row in pages[0].iter_rows():
        for cell in row:
            if cell.comment:
                raise _would_lose(path, f"the comment on cell {cell.coordinate}", "Move it to a column")
    return headings


def _headings(path: Path, sheet: Sheet) -> dict[str, str]:
    names = sheet.header.names
    for row, cells in enumerate(sheet.body, sheet.header.row + 1):
        for column, cell in enumerate(cells):
            if cell.strip() and not any(names[column : column + 1]):
                place = f"{get_column_letter(column + 1)}{row}"
                raise _would_lose(path, f"the entry in cell {place}", "Give its column a heading")
    return {name: unguard(cell.strip()) for name, cell in zip(names, sheet.header.cells, strict=False)}


def _would_lose(path: Path, what: str, cure: str) -> InputError:
    return InputError(
        f"{path}: writing the sheet again would lose {what}. {cure}, and run the command again."
    )


def style_workbook(path: Path) -> None:
    """Show each text in full, and offer the four codes as a drop-down list."""
    book = load_workbook(path)
    page = book.worksheets[0]
    choices = DataValidation(type="list", formula1=f'"{",".join(STRATEGIES)}"', allow_blank=True)
    page.add_data_validation(choices)
    wrapped = Alignment(wrap_text=True, vertical="top")
    for name, (heading, *cells) in zip(COLUMNS, page.columns, strict=False):
        letter = heading.column_letter
        page.column_dimensions[letter].width = _WIDTHS.get(name, 16)
        if name in CODE_COLUMNS:
            choices.add(f"{letter}2:{letter}{len(cells) + 2}")
        for cell in cells:
            cell.alignment = wrapped
    for (text,) in page.iter_rows(min_row=2, min_col=2, max_col=2):
        lines = sum(len(line) // _WIDTHS["strategy_text"] + 1 for line in (text.value or " ").splitlines())
        page.row_dimensions[text.row].height = min(_LINE_HEIGHT * lines, _TALLEST_ROW)
    for heading in page[1]:
        heading.font = Font(name=heading.font.name, size=heading.font.size, bold=True)
    book.save(path)
