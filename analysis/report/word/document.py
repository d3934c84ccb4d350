"""Blocks as a Word document, with real styles, so that pasted text takes on the manuscript's look."""

from collections.abc import Sequence
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from analysis.report.blocks import Block, Bullets, Figure, Heading, Notice, Paragraph, Reference, Table, texts
from analysis.report.figures.style import WIDTH
from analysis.report.text import bold, italic, plain
from analysis.report.word.runs import caption_label, field, hyperlink, write, xml
from analysis.report.word.tables import add_table

FONT = "Times New Roman"
# Points of type size, of space before and of space after.
STYLES = {
    "Normal": (11.5, 0, 8),
    "Title": (18, 0, 8),
    "Heading 1": (14, 20, 6),
    "Heading 2": (12, 14, 4),
    "Caption": (11, 10, 1),
    "Caption Title": (11, 0, 5),
    "Bibliography": (11.5, 0, 6),
    "Notice": (11.5, 4, 10),
    "Note": (9.5, 5, 14),
    "Cell": (9, 2, 2),
    "Centred Cell": (9, 2, 2),
}


def write_word(blocks: Sequence[Block], images: Path, path: Path, simulated: bool) -> None:
    document = _blank(simulated)
    document.core_properties.title = plain(texts(blocks[0])[0])[:255]
    captions = {block.number for block in blocks if isinstance(block, Table | Figure)}

    def add(text: str, style: str) -> WordParagraph:
        paragraph = document.add_paragraph(style=style)
        write(paragraph, text, captions)
        return paragraph

    for block in blocks:
        match block:
            case Heading(text, level):
                add(text, f"Heading {level}" if level else "Title")
            case Paragraph(text):
                add(text, "Normal")
            case Notice(text):
                add(text, "Notice")
            case Bullets(items):
                for item in items:
                    add(item, "List Bullet")
            case Reference(_, text, url):
                entry = add(text + " " * bool(url), "Bibliography")
                if url:
                    hyperlink(entry, url)
            case Table() | Figure():
                caption_label(add("", "Caption"), block.number)
                add(block.title, "Caption Title")
                if isinstance(block, Table):
                    add_table(document, block)
                else:
                    _picture(document, block, images)
                add(block.note and f"{italic('Note.')} {block.note}", "Note")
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
        style.font.bold = name.startswith(("Title", "Heading")) or name == "Caption"
        style.font.italic = name == "Caption Title"
        layout = style.paragraph_format
        if name == "Notice":
            style.element.get_or_add_pPr().append(xml("shd", 'w:val="clear" w:fill="FDE9DC"'))
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        layout.line_spacing = 1.2 if name == "Normal" else 1.0
    for name in ("Caption", "Caption Title"):
        document.styles[name].paragraph_format.keep_with_next = True
    hanging = document.styles["Bibliography"].paragraph_format
    hanging.left_indent, hanging.first_line_indent = Inches(0.5), Inches(-0.5)
    document.styles["Centred Cell"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER

    section = document.sections[0]
    section.left_margin = section.right_margin = Inches(1)
    header = section.header.paragraphs[0]
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    if simulated:
        write(header, bold("SIMULATED DATA") + "    ")
    field(header, "PAGE", "1")
    return document


def _picture(document: Document, figure: Figure, images: Path) -> None:
    paragraph = document.add_paragraph(style="Cell")
    paragraph.paragraph_format.keep_with_next = True
    picture = paragraph.add_run().add_picture(str(images / f"{figure.name}.png"), width=Inches(WIDTH))
    picture._inline.docPr.set("descr", plain(figure.title))
    # Without these, LibreOffice pads the picture and pushes it into the margin.
    picture._inline.attrib.update({"distL": "0", "distR": "0"})
