"""Regret in each condition: against one another, and against chance."""

from functools import partial

from analysis.causal.quiz import ASSUMPTION
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, ref
from analysis.report.figures.over_trials import regret_by_condition
from analysis.report.text import italic, sentences, title
from analysis.report.wording import (
    by_direction,
    differs,
    pair_rows,
    pairwise,
    result_row,
    results_table,
    the_conditions,
)

CURVES = (
    "Lines are means, with 95% confidence bands. On the right, each dot is a participant, beside the mean "
    "and its 95% confidence interval."
)


def blocks(findings: Findings) -> Blocks:
    yield Heading("Results", level=1)
    yield Heading("Regret")
    overall = differs(findings.tests["regret_by_condition"], "regret")
    if findings.people.empty:
        yield Paragraph(overall)
        return
    empty = [name for name in findings.conditions if not (findings.people["condition"] == name).any()]
    yield Paragraph(
        sentences(
            f"{ref('descriptives')} describes each condition, and {ref('regret')} shows how regret "
            "accumulated.",
            f"Nobody in {the_conditions(empty)} could be analysed, so the tests cover the rest."
            if empty
            else "",
            overall,
            pairwise(findings, "regret", "regret"),
        )
    )
    yield _descriptives(findings)
    yield Figure(
        "regret",
        "Cumulative Regret by Condition",
        partial(regret_by_condition, findings),
        sentences(
            CURVES,
            "RDT is regret decision theory and CDT is causal decision theory.",
            ASSUMPTION,
            "Only the trials that every design had are shown."
            if findings.people["trials"].nunique() > 1
            else "",
            "Compare Figure 4.5 of the dissertation.",
        ),
    )
    if findings.pairs:
        yield Paragraph(
            sentences(
                "Each participant’s cumulative regret was also regressed on the trial number. This slope "
                f"measures the rate of errors, not a change in that rate ({ref('regret_tests')}).",
                pairwise(findings, "slope", "the slope", ("steeper", "shallower")),
            )
        )
        yield results_table(
            "regret_tests",
            "Pairwise Comparisons of Regret",
            [
                [italic("Regret (wrong answers)")],
                *pair_rows(findings, "regret"),
                [italic("Slope (wrong answers per trial)")],
                *pair_rows(findings, "slope", digits=3),
            ],
            "Regret is compared by Student’s test, and slopes by Welch’s. Each is one Holm family.",
        )
    yield from _chance(findings)


def _descriptives(findings: Findings) -> Table:
    measures = [
        findings.groups(measure, "condition", findings.conditions)
        for measure in ("regret", "accuracy", "slope")
    ]
    regret, accuracy, slope = measures
    return Table(
        "descriptives",
        "Regret and Accuracy by Condition",
        [
            "Condition",
            italic("n"),
            *(f"{name}\n{apa.M} ({apa.SD})" for name in ("Regret", "Correct (%)", "Slope of regret")),
        ],
        [
            [
                title(name),
                f"{len(regret[name]):,}",
                apa.mean_and_sd(regret[name]),
                apa.mean_and_sd(100 * accuracy[name], 1),
                apa.mean_and_sd(slope[name], 3),
            ]
            for name in findings.conditions
        ],
    )


def _chance(findings: Findings) -> Blocks:
    phrases = {1: "was above chance", -1: "was below chance", 0: "did not differ significantly from chance"}
    found = by_direction(findings, "chance", phrases) or "could not be compared with chance"
    yield Paragraph(f"Accuracy {found} ({ref('chance')}).")
    yield results_table(
        "chance",
        "Accuracy Against Chance",
        [result_row(title(name), findings.tests[f"chance:{name}"], 3) for name in findings.conditions],
        "One-sample tests of each participant’s proportion of correct answers. The difference is from .50.",
        first="Condition",
    )
