"""Quality flags, which are shown and never exclude anyone."""

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.text import counted, title

FLAGS = {
    "flag_fast": "Implausibly fast answers",
    "flag_same_side": "Always the same side",
    "flag_tab_switch": "Switched tabs",
    "flag_pasted": "Pasted strategy text",
    "flag_automated": "Automated browser",
}


def blocks(findings: Findings) -> Blocks:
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
        f"{counted(len(flags), 'analysed participant')} ({ref('flags')}). A flag excludes nobody, so they "
        "are in every analysis below."
    )
    by_condition = flags.assign(any_flag=flagged).groupby(findings.people["condition"]).sum()
    table = by_condition.reindex(findings.conditions, fill_value=0)
    yield Table(
        "flags",
        "Analysed Participants With Quality Flags",
        ["Flag", *map(title, findings.conditions), "Total"],
        [
            [FLAGS.get(name) or title(name), *(f"{count:,}" for count in (*table[name], table[name].sum()))]
            for name in table
        ],
    )
