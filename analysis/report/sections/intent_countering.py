"""How often people chose against their reported intent, and how long that took."""

from functools import partial

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, see
from analysis.report.figures.intent import over_trials
from analysis.report.text import capital, from_tests, sentences
from analysis.report.wording import marks
from analysis.report.wording.claims import differs, pairwise, trend
from analysis.report.wording.names import SPANS
from analysis.report.wording.tables import family_rows, results_table, row, under
from analysis.stats.learning import STEP
from analysis.stats.result import Result, TestId


def supplement(findings: Findings) -> Blocks:
    if not (intent := findings.intent):
        return
    costs = findings.family("countering_cost")
    yield Heading("Acting against intent")
    yield Paragraph(
        sentences(
            f"Participants chose against their reported intent{see('intent_over_trials', 'countering')} on "
            f"{apa.share(intent.estimate('countered'), ' of trials')}.",
            differs(findings, "countered_by_condition"),
            pairwise(findings, "countered", "countering", ("more frequent", "less frequent")),
            trend(findings, "countering_trend", "countering"),
        )
    )
    if costs:
        yield Paragraph(
            sentences(
                *(_cost(id, result) for id, result in costs.items()),
                "These times compare each participant’s countered and followed trials. People chose when to "
                "counter, and moving to the other word takes time of its own, so a difference is not purely "
                "one of thought.",
            )
        )
    yield Figure(
        "intent_over_trials",
        "Countering and Reported Intent Over the Trials",
        partial(over_trials, findings, intent),
        f"{marks.points(intent.people['condition'].value_counts())} The means are not adjusted for the "
        "participants and items in each block.",
    )
    yield results_table(
        "countering",
        "Countering and Its Cost in Time",
        under("Share of trials", family_rows(findings, "countered", 3))
        + under(f"Percentage points per {STEP} trials", family_rows(findings, "countering_trend"))
        + under(
            "Countered − followed trials (ms)",
            [cells for id in costs for cells in row(findings, id, 0, capital(SPANS[id.groups[0]]))],
        ),
        "Each part is one Holm family."
        + " Late and interrupted trials are left out of the times." * bool(costs),
        first="Measure",
        estimate="Estimate",
    )


def _cost(id: TestId, result: Result) -> str:
    assert result.estimate
    change = "longer" if result.statistic > 0 else "shorter"
    finding = change if result.significant else "not significantly different"
    return (
        f"The time {SPANS[id.groups[0]]} was {finding} on countered trials (a difference of "
        f"{apa.interval(result.estimate, 0, ' ms, 95% CI ')}), {apa.test(result)}{from_tests(id)}."
    )
