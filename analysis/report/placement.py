"""Puts whatever undercuts a test beside the words that report it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from analysis.findings.analyse import Findings
from analysis.findings.caveat import Caveat
from analysis.report.blocks import Block, Blocks, Heading, Paragraph, Table, texts
from analysis.report.text import capital, listing, sentences, tests_in, the_conditions
from analysis.report.wording import names
from analysis.report.wording.caveats import AGAIN, describe

# One test can serve a hypothesis, a published effect and a comparison. These concern only some of its uses,
# so the sections tell them.
TOLD_BY_SECTIONS = ("welch", "exclusions", "late_plan")
# These describe the whole sample, so a document needs them beside its first test only.
TOLD_ONCE = ("small", "unequal_loss")


def beside_their_tests(findings: Findings, blocks: Iterable[Block], caveats: Sequence[Caveat]) -> Blocks:
    """Under each heading, the first paragraph or table that reports a test also says what undercuts it."""
    placed = [(each, describe(findings, each)) for each in caveats if each.kind not in TOLD_BY_SECTIONS]
    said: set[str] = set()
    shorter: dict[str, str] = {}
    for block in blocks:
        if isinstance(block, Heading):
            said &= {note for caveat, note in placed if caveat.kind in TOLD_ONCE}
        if isinstance(block, Paragraph | Table) and (ids := set(tests_in("".join(texts(block))))):
            notes = {note: caveat.kind for caveat, note in placed if ids.intersection(caveat.tests)}
            unsaid = [note for note in dict.fromkeys([*_left_out(findings, ids), *notes]) if note not in said]
            said.update(unsaid)
            new = dict.fromkeys(shorter.get(note, note) for note in unsaid)
            shorter |= {note: AGAIN[kind] for note, kind in notes.items() if kind in AGAIN}
            if isinstance(block, Table):
                block = replace(block, note=sentences(block.note, *new))
            else:
                block = Paragraph(sentences(block.text, *new))
        yield block


def _left_out(findings: Findings, ids: set[str]) -> Iterator[str]:
    """Conditions with nobody in them have a caveat of their own."""
    gaps: dict[tuple[str, str], list[str]] = {}
    for id, result in findings.results.items():
        if id in ids and result.basis:
            for name, why in result.basis.left_out.items():
                if name in findings.present:
                    gaps.setdefault((name, why), []).append(names.measure(id))
    alike: dict[tuple[str, str], list[str]] = {}
    for (name, why), measures in gaps.items():
        alike.setdefault((listing(dict.fromkeys(measures)), why), []).append(name)
    for (tested, why), conditions in alike.items():
        several = len(conditions) > 1
        yield (
            f"{capital(the_conditions(conditions))} {'are each' if several else 'is'} missing from the "
            f"analysis of {tested}, because {why.replace('the condition has', 'it has')}."
        )
