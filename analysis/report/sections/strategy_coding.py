"""How the strategy texts got their codes, and how well the coders agreed."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph
from analysis.report.text import counted, italic, listing, sentences
from analysis.stats.agreement import kappa
from analysis.stats.result import Estimate

AGREEMENTS = (
    ("coder_1", "coder_2", "The two coders"),
    ("person", "suggested", "Human codes and a program’s suggestions"),
)


def paper(findings: Findings) -> Blocks:
    coding = findings.coding.loc[findings.people.index]
    person, program, disputed, empty = (
        (coding["source"] == source).sum() for source in ("person", "program", "disagreement", "empty")
    )
    if empty == len(coding):
        return
    gaps = ((empty, "empty text"), (disputed, "unresolved disagreement"))
    uncoded = [counted(count, what) for count, what in gaps if count]
    doubtful = coding.loc[coding["source"] == "program", "review"].sum()
    yield Heading("Strategy coding")
    yield Paragraph(
        sentences(
            f"Each account of a strategy was coded as {italic('counter-intent')} (against the first impulse, "
            f"or the weaker associate), {italic('intent')} (with it, or the stronger associate), "
            f"{italic('guessing')} (at random or by position), or {italic('other')}.",
            _sources(person, program, doubtful),
            f"Left uncoded, and so out of the strategy tests only: {listing(uncoded)}." if uncoded else "",
            *(_agreement(findings, *comparison) for comparison in AGREEMENTS),
        )
    )


def supplement(findings: Findings) -> Blocks:
    if len(findings.people) and (findings.coding.loc[findings.people.index, "source"] == "empty").all():
        yield Heading("Strategy coding")
        yield Paragraph("The data hold no strategy texts or codes, so strategies are not analysed.")


def _sources(person: int, program: int, doubtful: int) -> str:
    doubts = f", and marked {doubtful:,} as doubtful" if doubtful else ""
    return sentences(
        f"Human coders assigned {counted(person, 'code')}." if person else "",
        f"A program assigned {counted(program, 'further code' if person else 'code')}{doubts}."
        if program
        else "",
    )


def _agreement(findings: Findings, a: str, b: str, who: str) -> str:
    both = findings.coding.loc[findings.people.index, [a, b]].dropna()
    if both.empty:
        return ""
    found = kappa(both[a], both[b])
    if found is None:
        return f"{who} gave one and the same code to {counted(len(both), 'text')}, so Cohen’s κ is undefined."
    estimate = apa.effect(Estimate("kappa", found.kappa, found.low, found.high))
    return f"{who} agreed on {apa.percent(found.share)} of {counted(found.n, 'text')}, Cohen’s {estimate}."
