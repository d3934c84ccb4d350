"""Turns what the sections yield into a document: nothing empty, everything numbered, sources listed."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from analysis.report.blocks import REF, SEE, Block, Blocks, Bullets, Figure, Heading, Table, reworded, texts
from analysis.report.references import REFERENCES
from analysis.report.text import LINK, anchor, link, listing, plain, runs


def pruned(blocks: Iterable[Block]) -> list[Block]:
    """Without blocks that hold nothing, and headings that repeat the last or have nothing under them."""
    kept: list[Block] = []
    for block in reversed([block for block in _merged(blocks) if not _is_empty(block)]):
        below = kept[-1] if kept else Heading("", level=0)
        if not (isinstance(block, Heading) and isinstance(below, Heading) and below.level <= block.level):
            kept.append(block)
    return kept[::-1]


def numbered(parts: Sequence[tuple[str, Sequence[Block]]]) -> list[list[Block]]:
    """Number the tables and figures of each part after its prefix, and fill in the references to them."""
    seen: Counter[str] = Counter()
    numbers = {}
    for prefix, blocks in parts:
        for block in blocks:
            if isinstance(block, Table | Figure):
                series = f"{type(block).__name__} {prefix}"
                seen[series] += 1
                numbers[block.name] = f"{series}{seen[series]}"
    return [[_resolved(block, numbers) for block in blocks] for _, blocks in parts]


def with_references(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, followed by the sources that they cite."""
    spans = (span for block in blocks for text in texts(block) for span in runs(text))
    cited = {anchor(part) for part, styles in spans if LINK in styles}
    entries = [entry for entry in REFERENCES if anchor(entry.cited_as) in cited]
    return [*blocks, *pruned([Heading("References", level=1), *entries])]


def _merged(blocks: Iterable[Block]) -> Blocks:
    last = None
    for block in blocks:
        if block != last:
            yield block
        if isinstance(block, Heading):
            last = block


def _is_empty(block: Block) -> bool:
    if isinstance(block, Table):
        return not block.rows
    return not block.items if isinstance(block, Bullets) else not plain("".join(texts(block)))


def _resolved(block: Block, numbers: Mapping[str, str]) -> Block:
    def aside(found: re.Match[str]) -> str:
        links = [link(numbers[name]) for name in found[1].split() if name in numbers]
        return f" ({listing(links)})" if links else ""

    def resolve(text: str) -> str:
        text = re.sub(rf"{REF}(\w+){REF}", lambda found: link(numbers[found[1]]), text)
        return re.sub(rf"{SEE}([\w ]+){SEE}", aside, text)

    block = reworded(block, resolve)
    return replace(block, number=numbers[block.name]) if isinstance(block, Table | Figure) else block
