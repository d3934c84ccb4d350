"""The title, and what a reader must know before any result."""

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Heading, Notice, Paragraph
from analysis.report.sections.designs import notice
from analysis.report.text import bold, counted


def blocks(findings: Findings) -> Blocks:
    dataset = findings.dataset
    title = (dataset.study or {}).get("title") or "Intent study"
    yield Heading(f"{title}: {'simulated ' if dataset.simulated else ''}results", level=0)
    yield Paragraph(
        f"{counted(len(findings.people), 'participant')} in "
        f"{counted(len(findings.conditions), 'condition')}, analysed after Forney (2018, chapter 4)."
    )
    if dataset.simulated:
        yield Notice(
            f"{bold('Simulated data.')} A program gave these answers. The report shows what the analysis "
            "will look like, and is no evidence about people."
        )
    if dataset.only_design:
        yield Notice(
            f"{bold('One design only.')} This report covers those who took design {dataset.only_design}."
        )
    if len(dataset.designs) > 1:
        yield notice(findings)
    if findings.people.empty:
        yield Notice(
            f"{bold('Nobody can be analysed.')} The data hold no participant without an exclusion, "
            "so the tests of the results are not computable."
        )
