"""The quality flags of those who are analysed."""

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.text import counted, title
from analysis.report.wording.names import flag


def supplement(findings: Findings) -> Blocks:
    flags = findings.people.filter(regex="^flag_")
    if flags.empty:
        return
    flagged = flags.any(axis="columns")
    yield Heading("Quality flags")
    if not flagged.any():
        yield Paragraph("No analysed participant has a quality flag.")
        return
    yield Paragraph(
        f"At least one quality flag was raised for {flagged.sum():,} of the "
        f"{counted(len(flags), 'analysed participant')} ({ref('flags')}). They remain in every analysis."
    )
    by_condition = flags.assign(**{"any flag": flagged}).groupby(findings.people["condition"]).sum()
    table = by_condition.reindex(findings.present, fill_value=0)
    yield Table(
        "flags",
        "Analysed Participants With Quality Flags",
        ["Flag", *map(title, findings.present), "Total"],
        [[flag(name), *(f"{count:,}" for count in (*table[name], table[name].sum()))] for name in table],
    )
