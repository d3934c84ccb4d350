"""Tables in Word."""

from docx.document import Document
from docx.shared import Inches

from analysis.report.blocks import Table
from analysis.report.figures.style import WIDTH
from analysis.report.text import plain
from analysis.report.word.runs import write, xml

ONE_PAGE_ROWS = 20
NARROWEST = 0.85  # inches, for a column of prose


def add_table(document: Document, table: Table) -> None:
    """An APA table: rules above and below the header and at the foot, and nowhere else."""
    grid = document.add_table(0, len(table.header))
    grid.autofit = False
    for column, width in zip(grid.columns, _widths(table), strict=True):
        column.width = Inches(width)
    # Looking a style up by name for each cell would take most of the report's time.
    left, centred = (document.styles[name].style_id for name in ("Cell", "Centred Cell"))
    for position, texts in enumerate((table.header, *table.rows)):
        row = grid.add_row()
        row._tr.get_or_add_trPr().extend([xml("cantSplit"), *[xml("tblHeader")] * (position == 0)])
        cells = row.cells
        spans = len(texts) < len(cells)
        if spans:
            cells[len(texts) - 1].merge(cells[-1])
        edges = ("top", "bottom") if position == 0 else ("bottom",) if position == len(table.rows) else ()
        for column, (cell, text) in enumerate(zip(cells, texts, strict=False)):
            paragraph = cell.paragraphs[0]
            is_text = column < table.text_columns or (spans and column == len(texts) - 1)
            paragraph._p.style = left if is_text else centred
            paragraph.paragraph_format.keep_with_next = len(table.rows) <= ONE_PAGE_ROWS or position < 3
            write(paragraph, text)
            if edges:
                rules = "".join(f'<w:{edge} w:val="single" w:sz="6" w:color="000000"/>' for edge in edges)
                cell._tc.get_or_add_tcPr().append(xml("tcBorders", content=rules))


def _widths(table: Table) -> list[float]:
    """Share the page by each column's longest line. Numbers keep their room, and prose wraps."""
    full_rows = [row for row in table.rows if len(row) == len(table.header)]
    wanted, wraps = [], []
    for position, (head, *cells) in enumerate(zip(table.header, *full_rows, strict=True)):
        if position == 0:
            cells = [row[0] for row in table.rows if len(row) > 1]
        lines = [*plain(head).split(), *(line for cell in cells for line in plain(cell).splitlines())]
        is_prose = position < table.text_columns
        wanted.append(
            0.22 + 0.058 * min(250, max(map(len, [*lines, *map(plain, cells * is_prose)]), default=1))
        )
        wraps.append(is_prose and wanted[-1] > NARROWEST)
    if (excess := sum(wanted) - WIDTH) > 0 and any(wraps):
        slack = sum(width - NARROWEST for width, wrap in zip(wanted, wraps, strict=True) if wrap)
        cut = min(1, excess / slack)
        wanted = [width - wrap * cut * (width - NARROWEST) for width, wrap in zip(wanted, wraps, strict=True)]
    return [WIDTH * width / sum(wanted) for width in wanted]
