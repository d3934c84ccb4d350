"""How reported intent was analysed."""

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Paragraph
from analysis.report.text import italic


def blocks(findings: Findings) -> Blocks:
    if not findings.intent:
        return
    yield Paragraph(
        f"{italic('Reported intent')} is the word that a participant marked before the final choice, and "
        f"to {italic('counter')} it is to choose the other word. Shares and scores were computed for each "
        "participant and then averaged. Trends over the trials come from linear models with an intercept "
        "for each participant and each cue, so they compare people with themselves and allow for the order "
        "of the items. The model of the time that countering takes also has an intercept for each trial "
        "number, which allows for practice. Standard errors are clustered by participant. Behaviour was "
        "classified by exact binomial tests on the later half of each participant’s trials."
    )
