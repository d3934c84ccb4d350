"""What a report is made of, in any format. Every string may hold the styles of `analysis.report.text`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace

import matplotlib.figure

_REFERENCE = "\ufdd3"


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2  # the title is 0, and a part of the report is 1


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Notice:
    """A paragraph that no reader should miss."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    """A short row's last cell spans the remaining columns. The first `text_columns` are aligned left."""

    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    text_columns: int = 1
    number: str = ""


@dataclass(frozen=True)
class Figure:
    """`name` is also the name of its files."""

    name: str
    title: str
    draw: Callable[[], matplotlib.figure.Figure]
    note: str = ""
    number: str = ""


Block = Heading | Paragraph | Notice | Bullets | Table | Figure
Blocks = Iterator[Block]


def ref(name: str) -> str:
    """Stands for "Table 2" or "Figure 1" in a paragraph or a note."""
    return f"{_REFERENCE}{name}{_REFERENCE}"


def numbered(blocks: Iterable[Block]) -> list[Block]:
    """Number the tables and figures in order, and fill in the references to them."""
    blocks = list(blocks)
    seen: Counter[str] = Counter()
    numbers = {}
    for position, block in enumerate(blocks):
        if isinstance(block, Table | Figure):
            kind = type(block).__name__
            seen[kind] += 1
            numbers[block.name] = f"{kind} {seen[kind]}"
            blocks[position] = replace(block, number=numbers[block.name])

    def resolved(block: Block) -> Block:
        prose = {
            field.name: re.sub(
                rf"{_REFERENCE}(\w+){_REFERENCE}", lambda found: numbers[found[1]], getattr(block, field.name)
            )
            for field in fields(block)
            if field.name in ("text", "note")
        }
        return replace(block, **prose)  # type: ignore[arg-type]

    return [resolved(block) for block in blocks]
