"""Tables of results. A test that was not computed gets no row."""

from collections.abc import Sequence

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Table
from analysis.report.text import from_tests, italic, title
from analysis.report.wording.names import WELCH, contrast
from analysis.stats.result import Result
from stimuli.plan.ids import TestId

Rows = list[list[str]]


def row(findings: Findings, id: TestId, digits: int = 2, name: str = "") -> Rows:
    """One row of `results_table`, or none."""
    if not (result := findings.results.get(id)):
        return []
    estimate, welch = result.estimate, result.welch
    effect = None if result.effect == result.estimate else result.effect
    cells = [
        (name or contrast(id)) + from_tests(id),
        apa.interval(estimate, digits, "\n") if estimate else "",
        apa.statistic(result),
        apa.p_value(result.p),
        apa.p_value(result.deciding_p) if apa.is_adjusted(result) else "",
        apa.interval(effect, between="\n") if effect else "",
        f"{apa.statistic(welch)}\n{apa.p_clause(welch)}" if isinstance(welch, Result) else "",
    ]
    return [cells]


def family_rows(findings: Findings, family: str, digits: int = 2) -> Rows:
    """Block by block, if the family has tests by block, and then for the whole run."""
    ids = sorted(findings.families(family), key=lambda id: not id.block)
    split = any(id.block for id in ids)
    return [
        cells
        for id in ids
        for cells in row(findings, id, digits, f"{title(id.block or 'whole run')}: {contrast(id)}" * split)
    ]


def by_block_note(findings: Findings, family: str) -> str:
    adjusted = any(id.block and apa.is_adjusted(result) for id, result in findings.families(family).items())
    return "Holm’s adjustment is within each block." * adjusted


def under(heading: str, rows: Rows) -> Rows:
    return [[italic(heading)], *rows] if rows else []


def results_table(
    name: str,
    caption: str,
    rows: Sequence[Sequence[str]],
    note: str,
    first: str = "Comparison",
    estimate: str = "Difference",
    effect: str = "d",
) -> Table:
    """A table of tests, without the columns that none of them fills."""
    header = [
        first,
        f"{estimate}\n[95% CI]",
        "Test",
        apa.P,
        apa.P_HOLM,
        f"{apa.EFFECTS[effect]}\n[95% CI]",
        WELCH,
    ]
    full = [cells for cells in rows if len(cells) == len(header)]
    kept = [i for i in range(len(header)) if any(cells[i] for cells in full)]
    rows = [[cells[i] for i in kept] if len(cells) == len(header) else cells for cells in rows]
    return Table(name, caption, [header[i] for i in kept], rows, note)
