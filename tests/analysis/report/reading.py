"""The report as its reader meets it."""

import analysis
from analysis.report.blocks import Bullets, Figure, Table
from analysis.report.document import compose
from analysis.report.text import plain
from tests.analysis.simulated import write


def lines(block):
    match block:
        case Table():
            return [block.title, *(" | ".join(row) for row in (block.header, *block.rows)), block.note]
        case Figure():
            return [block.title, block.note]
        case Bullets():
            return block.items
    return [block.text]


def text_of(findings):
    text = plain("\n".join(line for block in compose(findings) for line in lines(block)))
    assert "{" not in text
    assert "nan" not in text.split()
    return text


def read(folder, people, trials, study=None, **options):
    return text_of(analysis.analyse(analysis.load(write(folder, people, trials, study), **options)))
