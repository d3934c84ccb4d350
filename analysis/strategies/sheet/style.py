"""How a coding sheet looks in a spreadsheet."""

from collections.abc import Container, Sequence
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation

from analysis.dataset.codes import STRATEGIES
from analysis.strategies.sheet.reader import CODE_COLUMNS

_WIDTHS = {"strategy_text": 80, "confidence": 12, "review": 9}
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # points


def style_workbook(path: Path, columns: Sequence[str], hidden: Container[str]) -> None:
    """Show each text in full, and allow only the four codes, from a drop-down list."""
    book = load_workbook(path)
    page = book.worksheets[0]
    choices = DataValidation(
        type="list",
        formula1=f'"{",".join(STRATEGIES)}"',
        allow_blank=True,
        showErrorMessage=True,
        errorStyle="stop",
        errorTitle="Not a strategy code",
        error=f"Choose one of {', '.join(STRATEGIES)}.",
    )
    page.add_data_validation(choices)
    wrapped = Alignment(wrap_text=True, vertical="top")
    for name, (heading, *cells) in zip(columns, page.columns, strict=True):
        letter = heading.column_letter
        heading.font = Font(name=heading.font.name, size=heading.font.size, bold=True)
        page.column_dimensions[letter].width = _WIDTHS.get(name, 16)
        page.column_dimensions[letter].hidden = name in hidden
        if name in CODE_COLUMNS:
            choices.add(f"{letter}2:{letter}{len(cells) + 2}")
        for cell in cells:
            cell.alignment = wrapped
    for (text,) in page.iter_rows(min_row=2, min_col=2, max_col=2):
        lines = sum(len(line) // _WIDTHS["strategy_text"] + 1 for line in (text.value or " ").splitlines())
        page.row_dimensions[text.row].height = min(_LINE_HEIGHT * lines, _TALLEST_ROW)
    book.save(path)
