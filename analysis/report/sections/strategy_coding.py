"""How the strategy texts got their codes, and how well the coders agreed."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph
from analysis.report.text import counted, italic, listing, sentences, were
from analysis.stats.agreement import kappa
from analysis.stats.result import Estimate

AGREEMENTS = (
    ("coder_1", "coder_2", "The two coders"),
    ("person", "suggested", "People’s codes and the program’s suggestions"),
)


def blocks(findings: Findings) -> Blocks:
    if findings.people.empty:
        return
    coding = findings.coding.loc[findings.people.index]
    person, program, disputed, empty = (
        (coding["source"] == source).sum() for source in ("person", "program", "disagreement", "empty")
    )
    yield Heading("Strategy coding")
    if empty == len(coding):
        yield Paragraph("The data hold no strategy texts or codes, so the strategy tests are not computable.")
        return
    uncoded = [
        counted(count, what)
        for count, what in ((empty, "empty text"), (disputed, "unresolved disagreement"))
        if count
    ]
    doubtful = coding.loc[coding["source"] == "program", "review"].sum()
    yield Paragraph(
        sentences(
            f"Each participant’s account of their strategy was coded as {italic('counter-intent')} (against "
            f"the first impulse, or the weaker associate), {italic('intent')} (with the first impulse, or "
            f"the stronger associate), {italic('guessing')} (at random or by position), or "
            f"{italic('other')}.",
            f"Of {counted(person + program, 'code')}, {were(person)} entered by a person and "
            f"{were(program)} left to a program without a person’s check.",
            f"The program marked {doubtful or 'none'} of its codes as doubtful." if program else "",
            f"Left uncoded, and so out of the strategy tests only: {listing(uncoded)}." if uncoded else "",
            *(_agreement(findings, *comparison) for comparison in AGREEMENTS),
        )
    )


def _agreement(findings: Findings, a: str, b: str, who: str) -> str:
    both = findings.coding.loc[findings.people.index, [a, b]].dropna()
    if both.empty:
        return ""
    found = kappa(both[a], both[b])
    if found is None:
        return (
            f"{who} gave one and the same code to {counted(len(both), 'text')}, so Cohen’s κ is not "
            "computable."
        )
    estimate = apa.effect(Estimate("kappa", found.kappa, found.low, found.high))
    return f"{who} agreed on {apa.percent(found.share)} of {counted(found.n, 'text')}, Cohen’s {estimate}."
