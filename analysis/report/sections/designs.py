"""What changed while the study ran, who took which design, and whether it matters."""

from itertools import pairwise

from analysis.findings.analyse import Findings
from analysis.findings.measures import counts
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, see
from analysis.report.text import sentences, title
from analysis.report.wording.changes import describe_changes
from analysis.report.wording.claims import differs
from analysis.report.wording.tables import family_rows, results_table


def supplement(findings: Findings) -> Blocks:
    designs = findings.dataset.designs
    if len(designs) < 2:
        return
    ids = [design["id"] for design in designs]
    taken, analysed = (
        counts(people["design"], people["condition"], ids, findings.conditions)
        for people in (findings.dataset.randomised, findings.people)
    )
    changes = [describe_changes(*pair) for pair in pairwise(designs)]
    holds = findings.family("regret") and not any(
        each.kind in ("designs", "apart") for each in findings.caveats
    )
    yield Heading("Designs")
    yield Paragraph(
        sentences(
            f"The study’s settings changed while it ran, and the analyses pool {len(designs)} designs"
            f"{see('designs', 'design_tests')}.",
            differs(findings, "design_adjusted_by_condition"),
            "The conclusions on regret are the same with design adjusted for." if holds else "",
        )
    )
    yield Table(
        "designs",
        "Participants in Each Design",
        ["Design", "Change from the design above", *map(title, findings.conditions)],
        [
            [id, change, *(f"{taken.at[id, name]} ({analysed.at[id, name]})" for name in findings.conditions)]
            for id, change in zip(ids, ["—", *changes], strict=True)
        ],
        "Cells count those who consented and, in parentheses, those analysed.",
        text_columns=2,
    )
    yield results_table(
        "design_tests",
        "Share of Wrong Answers by Condition, Adjusted for Design",
        family_rows(findings, "design_adjusted_by_condition") + family_rows(findings, "design_adjusted", 3),
        "Each row tests condition in a two-way analysis of variance with design as the other factor.",
        effect="partial_eta_squared",
    )
