"""The sections in their order, and the files that they become."""

import json
from contextlib import suppress
from pathlib import Path

import matplotlib.figure

from analysis.findings.analyse import Findings
from analysis.report.blocks import Block, Figure, numbered
from analysis.report.figures.style import save
from analysis.report.html import write_html
from analysis.report.sections import (
    comparison,
    demographics,
    departures,
    designs,
    flow,
    front,
    intent,
    intent_behaviour,
    intent_countering,
    intent_drift,
    intent_method,
    items,
    learning,
    method,
    provenance,
    quality,
    questions,
    regret,
    statistics,
    strategies,
    strategy_coding,
    times,
)
from analysis.report.word import write_word
from stimuli.support.output import staged_folder
from stimuli.tables import write_table

# Each is a module whose `blocks(findings)` yields that part of the report.
SECTIONS = (
    front,
    questions,
    designs,
    flow,
    demographics,
    quality,
    method,
    departures,
    strategy_coding,
    statistics,
    intent_method,
    regret,
    learning,
    times,
    strategies,
    intent,
    intent_countering,
    intent_drift,
    intent_behaviour,
    items,
    comparison,
    provenance,
)


def compose(findings: Findings) -> list[Block]:
    return numbered(block for section in SECTIONS for block in section.blocks(findings))


def draw_figures(findings: Findings) -> dict[str, matplotlib.figure.Figure]:
    """The report's figures, by the names of their files."""
    return {block.name: block.draw() for block in compose(findings) if isinstance(block, Figure)}


def write_report(findings: Findings, out: Path | str) -> None:
    """Write report.html, report.docx, results.json, measures.csv and figures/ into the folder `out`."""
    out = Path(out)
    blocks = compose(findings)
    figures = [block for block in blocks if isinstance(block, Figure)]
    names = [figure.name for figure in figures]
    stale = _earlier_figures(out) - set(names)
    with staged_folder(out) as scratch:
        images = scratch / "figures"
        images.mkdir()
        for figure in figures:
            save(figure.draw(), images / figure.name)
        write_html(blocks, images, scratch / "report.html")
        write_word(blocks, images, scratch / "report.docx", findings.dataset.simulated)
        _write_measures(findings, scratch / "measures.csv")
        results = json.dumps(findings.as_json() | {"figures": names}, indent=1, allow_nan=False)
        (scratch / "results.json").write_text(results + "\n", encoding="utf-8")
    # A figure of other data must not pass for part of this report.
    for file in list(out.glob("figures/*")):
        if file.stem in stale and file.suffix in (".png", ".pdf"):
            file.unlink()


def _write_measures(findings: Findings, path: Path) -> None:
    table = findings.measures.reset_index().convert_dtypes()
    write_table(path, list(table), table.to_numpy(object, na_value=None).tolist())


def _earlier_figures(out: Path) -> set[str]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return set(json.loads((out / "results.json").read_bytes())["figures"])
    return set()
