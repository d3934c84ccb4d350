"""Styled text in Word, with the fields that number captions and refer to them."""

import re
from collections.abc import Container
from zlib import crc32

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.text.paragraph import Paragraph

from analysis.report.text import BOLD, ITALIC, LINK, SUBSCRIPT, runs

# The spaces of F(1, 58) = 2.10, p < .001 and 95% CI [0.20, 0.90], at which no line should break.
_WITHIN_A_STATISTIC = re.compile(
    rf" (?=[=<>] )|(?<= [=<>]) |(?<=%) (?=CI)|(?<=CI) (?=\[)|(?<=[\d%],) (?=[−\d.%]+[])]|{ITALIC}N)"
)


def write(paragraph: Paragraph, text: str, captions: Container[str] = ()) -> None:
    """A mention of one of this document's `captions` follows it when Word renumbers."""
    for part, styles in runs(_WITHIN_A_STATISTIC.sub("\xa0", text)):
        if LINK in styles and part in captions:
            # CHARFORMAT keeps the caption's bold out of the sentence.
            field(paragraph, f"REF _Ref{_number(part)} \\h \\* CHARFORMAT", part)
            continue
        font = paragraph.add_run(part).font
        for style, name in ((ITALIC, "italic"), (BOLD, "bold"), (SUBSCRIPT, "subscript")):
            if style in styles:
                setattr(font, name, True)


def caption_label(paragraph: Paragraph, label: str) -> None:
    """Such as "Table S2", as Word's own Insert Caption would make it. The style makes it bold."""
    words, id = label.rstrip("0123456789"), _number(label)
    paragraph._p.append(xml("bookmarkStart", f'w:id="{id}" w:name="_Ref{id}"'))
    paragraph.add_run(words)
    field(paragraph, f"SEQ {words.split()[0]} \\* ARABIC", label.removeprefix(words))
    paragraph._p.append(xml("bookmarkEnd", f'w:id="{id}"'))


def field(paragraph: Paragraph, instruction: str, shown: str) -> None:
    def mark(kind: str) -> None:
        paragraph.add_run()._r.append(xml("fldChar", f'w:fldCharType="{kind}"'))

    mark("begin")
    paragraph.add_run()._r.append(xml("instrText", 'xml:space="preserve"', f" {instruction} "))
    mark("separate")
    paragraph.add_run(shown)
    mark("end")


def hyperlink(paragraph: Paragraph, url: str) -> None:
    element = xml("hyperlink")
    element.set(qn("r:id"), paragraph.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
    element.append(paragraph.add_run(url)._r)
    paragraph._p.append(element)


def xml(tag: str, attributes: str = "", content: str = "") -> BaseOxmlElement:
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{content}</w:{tag}>")


def _number(label: str) -> int:
    return crc32(label.encode()) % 10**9
