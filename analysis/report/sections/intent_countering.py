"""How often people chose against their reported intent, and how long that took."""

from functools import partial

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, ref
from analysis.report.figures.intent import over_trials
from analysis.report.sections.intent_drift import trend_rows, trend_sentences
from analysis.report.text import capital, italic, sentences
from analysis.report.wording import differs, pairwise, result_row, results_table, untested
from analysis.stats.learning import STEP
from analysis.stats.result import NotComputable

SPANS = {"rt": "from cue to choice", "after_intent_rt": "from intent to choice"}


def blocks(findings: Findings) -> Blocks:
    if not (intent := findings.intent):
        return
    tests, several = findings.tests, len(intent.conditions) > 1
    yield Heading("Acting against intent")
    yield Paragraph(
        sentences(
            "Participants chose against their reported intent on "
            f"{apa.share(intent.estimate('countered'), ' of trials')}.",
            differs(tests["countered_by_condition"], "the rate of countering") if several else "",
            pairwise(
                findings, "countered", "countering", ("more frequent", "less frequent"), intent.conditions
            ),
            *trend_sentences(findings, "countering_trend", "countering"),
            f"See {ref('intent_over_trials')} and {ref('countering')}.",
        )
    )
    timed = any(not isinstance(tests[f"countering_cost:{time}"], NotComputable) for time in SPANS)
    yield Paragraph(
        sentences(
            *(_cost(findings, time) for time in SPANS),
            "These times compare each participant’s countered and followed trials. People chose when to "
            "counter, and moving to the other word takes time of its own, so a difference is not purely "
            "one of thought."
            if timed
            else "",
        )
    )
    yield Figure(
        "intent_over_trials",
        "Countering and Reported Intent Over the Trials",
        partial(over_trials, findings, intent),
        "Points are means over participants, with 95% confidence intervals. Unlike the tests, they are not "
        "adjusted for the participants and items in each block.",
    )
    yield results_table(
        "countering",
        "The Trend in Countering and Its Cost in Time",
        [
            [italic(f"Percentage points per {STEP} trials")],
            *trend_rows(findings, "countering_trend"),
            [italic("Countered − followed trials (ms)")],
            *(result_row(capital(span), tests[f"countering_cost:{time}"], 0) for time, span in SPANS.items()),
        ],
        "Each part is one Holm family. Late and interrupted trials are left out of the times.",
        first="Measure",
        estimate="Estimate",
    )


def _cost(findings: Findings, time: str) -> str:
    outcome = findings.tests[f"countering_cost:{time}"]
    if isinstance(outcome, NotComputable):
        return untested(f"the cost of countering in time {SPANS[time]}", outcome)
    assert outcome.estimate
    change = "longer" if outcome.statistic > 0 else "shorter"
    finding = change if outcome.significant else "not significantly different"
    return (
        f"The time {SPANS[time]} was {finding} on countered trials (a difference of "
        f"{apa.interval(outcome.estimate, 0, ' ms, 95% CI ')}), {apa.test(outcome)}."
    )
