"""Blocks as a Word document, with real styles, so that pasted text takes on the manuscript's look."""

from collections.abc import Sequence
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from analysis.report.blocks import Block, Bullets, Figure, Heading, Notice, Paragraph, Table
from analysis.report.figures.style import WIDTH
from analysis.report.text import BOLD, ITALIC, SUBSCRIPT, bold, italic, plain, runs

FONT = "Times New Roman"
ONE_PAGE_ROWS = 20
# Points of type size, of space before and of space after.
STYLES = {
    "Normal": (11.5, 0, 8),
    "Title": (18, 0, 8),
    "Heading 1": (14, 20, 6),
    "Heading 2": (12, 14, 4),
    "Caption": (11, 10, 5),
    "Notice": (11.5, 4, 10),
    "Note": (9.5, 5, 14),
    "Cell": (9, 2, 2),
    "Centred Cell": (9, 2, 2),
}


def write_word(blocks: Sequence[Block], images: Path, path: Path, simulated: bool) -> None:
    document = _blank(simulated)
    for block in blocks:
        match block:
            case Heading(text, level):
                _write(document.add_heading(level=level), text)
            case Paragraph(text):
                _write(document.add_paragraph(), text)
            case Notice(text):
                _write(document.add_paragraph(style="Notice"), text)
            case Bullets(items):
                for item in items:
                    _write(document.add_paragraph(style="List Bullet"), item)
            case Table() | Figure():
                _write(
                    document.add_paragraph(style="Caption"), f"{bold(block.number)}\n{italic(block.title)}"
                )
                if isinstance(block, Table):
                    _table(document, block)
                else:
                    _picture(document, block, images)
                _write(document.add_paragraph(style="Note"), block.note and f"{italic('Note.')} {block.note}")
    document.save(str(path))


def _blank(simulated: bool) -> Document:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    for name, (size, before, after) in STYLES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
        style = document.styles[name]
        # The template's theme fonts, colours and rules would outrank ours.
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.color.rgb = FONT, Pt(size), RGBColor(0, 0, 0)
        style.font.bold = name.startswith(("Title", "Heading"))
        layout = style.paragraph_format
        if name == "Notice":
            style.element.get_or_add_pPr().append(_xml("shd", 'w:val="clear" w:fill="FDE9DC"'))
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        layout.line_spacing = 1.2 if name == "Normal" else 1.0
    document.styles["Caption"].paragraph_format.keep_with_next = True
    document.styles["Centred Cell"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER

    section = document.sections[0]
    section.left_margin = section.right_margin = Inches(1)
    header = section.header.paragraphs[0]
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    if simulated:
        _write(header, bold("SIMULATED DATA") + "    ")
    header._p.append(_xml("fldSimple", 'w:instr="PAGE"', "<w:r><w:t>1</w:t></w:r>"))
    return document


def _picture(document: Document, figure: Figure, images: Path) -> None:
    paragraph = document.add_paragraph(style="Cell")
    paragraph.paragraph_format.keep_with_next = True
    picture = paragraph.add_run().add_picture(str(images / f"{figure.name}.png"), width=Inches(WIDTH))
    picture._inline.docPr.set("descr", plain(figure.title))


def _table(document: Document, table: Table) -> None:
    """An APA table: rules above and below the header and at the foot, and nowhere else."""
    grid = document.add_table(0, len(table.header))
    grid.autofit = False
    for column, width in zip(grid.columns, _widths(table), strict=True):
        column.width = Inches(width)
    # Looking a style up by name for each cell would take most of the report's time.
    left, centred = (document.styles[name].style_id for name in ("Cell", "Centred Cell"))
    for position, texts in enumerate((table.header, *table.rows)):
        row = grid.add_row()
        row._tr.get_or_add_trPr().extend([_xml("cantSplit"), *[_xml("tblHeader")] * (position == 0)])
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
            _write(paragraph, text)
            if edges:
                rules = "".join(f'<w:{edge} w:val="single" w:sz="6" w:color="000000"/>' for edge in edges)
                cell._tc.get_or_add_tcPr().append(_xml("tcBorders", content=rules))


def _widths(table: Table) -> list[float]:
    """Share the page by each column's longest line. Numbers keep their room, and prose wraps."""
    full_rows = [row for row in table.rows if len(row) == len(table.header)]
    wanted, wraps = [], []
    for position, (head, *cells) in enumerate(zip(table.header, *full_rows, strict=True)):
        if position == 0:
            cells = [row[0] for row in table.rows if len(row) > 1]
        lines = [*plain(head).split(), *(line for cell in cells for line in plain(cell).splitlines())]
        wanted.append(0.22 + 0.058 * min(70, max(map(len, lines), default=1)))
        wraps.append(position < table.text_columns and wanted[-1] > 1)
    if (excess := sum(wanted) - WIDTH) > 0 and any(wraps):
        slack = sum(width - 1 for width, wrap in zip(wanted, wraps, strict=True) if wrap)
        cut = min(1, excess / slack)
        wanted = [width - wrap * cut * (width - 1) for width, wrap in zip(wanted, wraps, strict=True)]
    return [WIDTH * width / sum(wanted) for width in wanted]


def _write(paragraph: WordParagraph, text: str) -> None:
    for part, styles in runs(text):
        font = paragraph.add_run(part).font
        for style, name in ((ITALIC, "italic"), (BOLD, "bold"), (SUBSCRIPT, "subscript")):
            if style in styles:
                setattr(font, name, True)


def _xml(tag: str, attributes: str = "", content: str = "") -> BaseOxmlElement:
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{content}</w:{tag}>")
