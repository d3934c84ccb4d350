"""Who consented, who was lost and why, and whether that depended on the condition."""

import pandas as pd

from analysis.findings.analyse import Findings
from analysis.findings.measures import DROPPED_OUT, counts
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.text import bold, counted, label, sentences, title, were
from analysis.report.wording import differs

REASONS = {
    "incomplete": "Dropped out: had not finished",
    "withdrawn": "Dropped out: withdrew, answers kept",
    "erased": "Dropped out: answers erased",
    "age": "Excluded: age",
    "country": "Excluded: country of residence",
    "first_language": "Excluded: first language",
}


def blocks(findings: Findings) -> Blocks:
    people = findings.dataset.randomised
    reasons = [reason for reason in REASONS if (people["exclusion"] == reason).any()]
    reasons += sorted(set(people["exclusion"]) - {"", *REASONS})
    table = counts(people["exclusion"], people["condition"], [*reasons, ""], findings.conditions)
    dropped = people["exclusion"].isin(DROPPED_OUT).sum()
    excluded = len(people) - dropped - len(findings.people)
    outside = len(findings.dataset.participants) - len(people)

    def row(name: str, cells: pd.Series) -> list[str]:
        return [name, *(f"{count:,.0f}" for count in (*cells, cells.sum()))]

    yield Heading("Participants", level=1)
    yield Heading("Flow and attrition")
    yield Paragraph(
        sentences(
            f"The data hold {counted(len(people), 'participant')} assigned to a condition. Of these, "
            f"{dropped or 'none'} dropped out and {were(excluded)} excluded, which left "
            f"{len(findings.people):,} for analysis ({ref('flow')}).",
            *_attrition(findings),
        )
    )
    yield Table(
        "flow",
        "Flow of Participants",
        ["Stage", *map(title, findings.conditions), "Total"],
        [
            row("Consented", table.sum()),
            *(
                row(REASONS.get(reason, f"Excluded: {label(reason)}"), table.loc[reason])
                for reason in reasons
            ),
            [bold(cell) for cell in row("Analysed", table.loc[""])],
        ],
        sentences(
            "Anyone still taking part at the export counts as not having finished."
            if "incomplete" in reasons
            else "",
            f"Not counted: {counted(outside, 'run')} outside the assignment, such as previews."
            if outside
            else "",
        ),
    )


def _attrition(findings: Findings) -> list[str]:
    if len(findings.people) == len(findings.dataset.randomised):
        return ["With nobody lost, a test of differential attrition is not computable."]
    return [
        differs(findings.tests["attrition_by_condition"], "the dropout rate"),
        differs(findings.tests["exclusion_by_condition"], "the share lost for any reason"),
    ]
