"""The files that a report becomes."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import matplotlib.figure

from analysis.findings.analyse import Findings
from analysis.report.blocks import Figure
from analysis.report.contents import compose
from analysis.report.figures.style import save
from analysis.report.html import write_html
from analysis.report.word.document import write_word
from stimuli.support.output import staged_folder
from stimuli.tables import write_table


def draw_figures(findings: Findings) -> dict[str, matplotlib.figure.Figure]:
    """The report's figures, by the names of their files."""
    return {block.name: block.draw() for block in compose(findings).page if isinstance(block, Figure)}


def write_report(
    findings: Findings, out: Path | str, progress: Callable[[str], None] = lambda _: None
) -> None:
    """Write the page, the two Word files, results.json, measures.csv and figures/ into the folder `out`."""
    out, simulated = Path(out), findings.dataset.simulated
    with staged_folder(out) as scratch:
        progress("Running the tests and fitting the mixed model")
        report = compose(findings)
        figures = [block for block in report.page if isinstance(block, Figure)]
        names = [figure.name for figure in figures]
        stale = _earlier_figures(out) - set(names)
        progress("Drawing the figures")
        images = scratch / "figures"
        images.mkdir()
        for figure in figures:
            save(figure.draw(), images / figure.name)
        progress("Writing the documents")
        write_html(report.page, images, scratch / "report.html")
        write_word(report.paper, images, scratch / "report.docx", simulated)
        write_word(report.supplement, images, scratch / "supplement.docx", simulated)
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
