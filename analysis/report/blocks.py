"""What a report is made of, in any format. Every string may hold the styles of `analysis.report.text`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import matplotlib.figure

REF, SEE = "\ufdd5", "\ufdd6"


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


@dataclass(frozen=True)
class Reference:
    """An entry in the list of references. `cited_as` is how the text names it."""

    cited_as: str
    text: str
    url: str = ""


Block = Heading | Paragraph | Notice | Bullets | Table | Figure | Reference
Blocks = Iterator[Block]


def ref(name: str) -> str:
    """Stands for "Table 2" or "Figure S1"."""
    return f"{REF}{name}{REF}"


def see(*names: str) -> str:
    """Stands for " (Table 2 and Figure 1)", without any that the report turns out not to have."""
    return f"{SEE}{' '.join(names)}{SEE}"


def texts(block: Block) -> list[str]:
    """All the words of a block."""
    match block:
        case Table():
            return [block.title, *block.header, *(cell for row in block.rows for cell in row), block.note]
        case Figure():
            return [block.title, block.note]
        case Bullets():
            return list(block.items)
    return [block.text]


def reworded(block: Block, change: Callable[[str], str]) -> Block:
    """The block with its prose changed: its text, its items or its note."""
    match block:
        case Table() | Figure():
            return replace(block, note=change(block.note))
        case Bullets():
            return Bullets([change(item) for item in block.items])
    return replace(block, text=change(block.text))
