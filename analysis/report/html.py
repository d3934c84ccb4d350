"""Blocks as one HTML file that needs no other."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import Path

from analysis.report.blocks import Block, Bullets, Figure, Heading, Notice, Paragraph, Reference, Table
from analysis.report.text import BOLD, ITALIC, LINK, SUBSCRIPT, anchor, plain, runs

TAGS = {ITALIC: "i", BOLD: "strong", SUBSCRIPT: "sub"}
NARROW = 3  # the columns that fit a phone


def write_html(blocks: Sequence[Block], images: Path, path: Path) -> None:
    headings = [(f"part-{i}", block) for i, block in enumerate(blocks) if isinstance(block, Heading)]
    contents = "".join(
        f'<a class="level-{heading.level}" href="#{id}">{_text(heading.text)}</a>\n'
        for id, heading in headings[1:]
    )
    title, *rest = (_block(block, f"part-{i}", images) for i, block in enumerate(blocks))
    body = "\n".join(rest)
    page = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(plain(headings[0][1].text))}</title>
<style>
{files("analysis.report").joinpath("report.css").read_text(encoding="utf-8")}</style>
</head>
<body>
<main>
{title}
<nav aria-label="Contents">
{contents}</nav>
{body}
</main>
</body>
</html>
"""
    path.write_text(page, encoding="utf-8")


def _block(block: Block, id: str, images: Path) -> str:
    match block:
        case Heading(text, level):
            return f'<h{level + 1} id="{id}">{_text(text)}</h{level + 1}>'
        case Paragraph(text):
            return f"<p>{_text(text)}</p>"
        case Notice(text):
            return f'<p class="notice">{_text(text)}</p>'
        case Bullets(items):
            return f"<ul>{''.join(f'<li>{_text(item)}</li>' for item in items)}</ul>"
        case Reference(cited_as, text, url):
            address = url and f' <a href="{url}">{url}</a>'
            return f'<p class="reference" id="{anchor(cited_as)}">{_text(text)}{address}</p>'
        case Table():
            return _captioned(block, _table(block))
        case Figure():
            image = b64encode((images / f"{block.name}.png").read_bytes()).decode()
            alt = escape(plain(block.title))
            return _captioned(block, f'<img alt="{alt}" src="data:image/png;base64,{image}">')


def _captioned(block: Table | Figure, content: str) -> str:
    id = anchor(block.number)
    caption = f'<figcaption id="{id}"><b>{block.number}</b> <i>{_text(block.title)}</i></figcaption>'
    note = f'<p class="note"><i>Note.</i> {_text(block.note)}</p>' if block.note else ""
    return f"<figure>{caption}\n{content}\n{note}</figure>"


def _table(table: Table) -> str:
    """On a phone, each row of a wide table stands alone, with its cells labelled."""
    heads = [escape(" ".join(plain(head.replace(SUBSCRIPT, " ")).split())) for head in table.header]

    def row(cells: Sequence[str], tag: str) -> str:
        html = ""
        for column, cell in enumerate(cells):
            span = len(heads) - column if column == len(cells) - 1 else 1
            attributes = (
                f' colspan="{span}"' if span > 1 else ' class="number"' * (column >= table.text_columns)
            )
            attributes += ' scope="col"' if tag == "th" else f' data-label="{heads[column]}"' * bool(column)
            html += f"<{tag}{attributes}>{_text(cell)}</{tag}>"
        return f"<tr>{html}</tr>\n"

    body = "".join(row(cells, "td") for cells in table.rows)
    wide = ' class="wide"' * (len(heads) > NARROW)
    return (
        f'<div class="scroll" tabindex="0"><table{wide} aria-labelledby="{anchor(table.number)}">\n'
        f"<thead>{row(table.header, 'th')}</thead>\n<tbody>\n{body}</tbody></table></div>"
    )


def _text(text: str) -> str:
    html = ""
    for part, styles in runs(text):
        part = escape(part, quote=False).replace("\n", "<br>")
        for tag in sorted(TAGS[style] for style in styles - {LINK}):
            part = f"<{tag}>{part}</{tag}>"
        if LINK in styles:
            part = f'<a href="#{anchor(part)}">{part}</a>'
        html += part
    return html
