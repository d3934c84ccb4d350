"""How the strategy texts got their codes, and how well the coders agreed."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph
from analysis.report.text import counted, italic, listing, sentences
from analysis.stats.agreement import kappa
from analysis.stats.result import Estimate
from analysis.strategies.scope import has_other_rule

AGREEMENTS = (
    ("coder_1", "coder_2", "The two coders"),
    ("person", "suggested", "Human codes and a program’s suggestions"),
)


def paper(findings: Findings) -> Blocks:
    coding = findings.coding.loc[findings.people.index]
    person, program, disputed, empty, unread = (
        (coding["source"] == source).sum()
        for source in ("person", "program", "disagreement", "empty", "uncoded")
    )
    if empty == len(coding):
        return
    gaps = ((empty, "empty text"), (disputed, "unresolved disagreement"))
    uncoded = [counted(count, what) for count, what in gaps if count]
    uncoded += [f"{counted(unread, 'text')} in a language that the program does not read"] * bool(unread)
    doubtful = coding.loc[coding["source"] == "program", "review"].sum()
    yield Heading("Strategy coding")
    if empty + unread == len(coding):
        yield Paragraph(
            "The study was not in English, the only language that the coding program reads, and nobody has "
            "coded the participants’ accounts of their strategies. They are not analysed."
        )
        return
    yield Paragraph(
        sentences(
            f"Each account of a strategy was coded as {italic('counter-intent')} (against the first impulse, "
            f"or the weaker associate), {italic('intent')} (with it, or the stronger associate), "
            f"{italic('guessing')} (at random or by position), or {italic('other')}.",
            _under_other_rules(findings),
            _sources(person, program, doubtful),
            "It doubts every text on a quiz in which the weak associate does not always win, having learnt "
            "from none." * bool(program and any(map(has_other_rule, findings.dataset.designs))),
            f"Left uncoded, and so out of the strategy tests only: {listing(uncoded)}." if uncoded else "",
            *(_agreement(findings, *comparison) for comparison in AGREEMENTS),
        )
    )


def supplement(findings: Findings) -> Blocks:
    if len(findings.people) and (findings.coding.loc[findings.people.index, "source"] == "empty").all():
        yield Heading("Strategy coding")
        yield Paragraph("The data hold no strategy texts or codes, so strategies are not analysed.")


def _under_other_rules(findings: Findings) -> str:
    dataset = findings.dataset
    return sentences(
        "A code names what someone said they did, whether or not the rewards favoured it."
        * (not dataset.weak_is_better),
        "The strategy that counts is the one that someone ended with, whatever they did in earlier blocks."
        * (len(dataset.blocks) > 1),
    )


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
