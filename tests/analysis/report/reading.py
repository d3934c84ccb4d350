"""The report as its reader meets it."""

import analysis
from analysis.report.blocks import Reference, Table, texts
from analysis.report.contents import compose
from analysis.report.text import plain
from tests.analysis.simulated import unmixed, write


def lines(block):
    if isinstance(block, Table):
        return [block.title, *(" | ".join(row) for row in (block.header, *block.rows)), block.note]
    return [f"{block.text} {block.url}"] if isinstance(block, Reference) else texts(block)


def text_of(findings, document="page"):
    text = plain("\n".join(line for block in getattr(compose(findings), document) for line in lines(block)))
    assert "{" not in text
    assert "nan" not in text.split()
    return text


def read(folder, people, trials, study=None, codes=None, **options):
    return text_of(
        unmixed(analysis.analyse(analysis.load(write(folder, people, trials, study), **options), codes))
    )


def under(text, heading):
    """The first paragraph under a heading."""
    return text.split(f"\n{heading}\n", 1)[1].split("\n")[0]


def cautions(text):
    return text.partition("\nRead with care\n")[2].partition("\n1. Can people")[0]
