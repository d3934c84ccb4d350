"""Reaction times in each condition."""

from functools import partial

from analysis.dataset.trials import is_timed
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, ref
from analysis.report.figures.by_group import by_condition
from analysis.report.text import capital, counted, sentences, title
from analysis.report.wording import differs, pair_rows, pairwise, results_table
from analysis.stats.result import direction

NAMES = {
    "rt": "mean reaction time",
    "median_rt": "median reaction time",
    "decision_rt": "reveal-to-choice time",
}
DOTS = "Each dot is a participant, beside the mean and its 95% confidence interval."


def recorded(findings: Findings) -> dict[str, str]:
    """The time measures that anyone has, with their names."""
    return {measure: name for measure, name in NAMES.items() if findings.people[measure].notna().any()}


def blocks(findings: Findings) -> Blocks:
    if findings.people.empty:
        return
    tests, measures = findings.tests, recorded(findings)
    yield Heading("Reaction times")
    if not measures:
        yield Paragraph(
            "Every trial was late or interrupted, so the tests of reaction time are not computable."
        )
        return
    left_out = (~is_timed(findings.trials)).sum()
    untimed = findings.people["rt"].isna().sum()
    any_pair = any(direction(tests[f"rt:{a}-{b}"]) for a, b in findings.pairs)
    yield Paragraph(
        sentences(
            f"Reaction time ran from the cue to the choice ({ref('times')}, {ref('reaction_time')}).",
            f"Of {counted(len(findings.trials), 'trial')}, {left_out:,} that were late or interrupted are "
            "left out."
            if left_out
            else "No trial was marked as late or interrupted.",
            f"That leaves {counted(untimed, 'participant')} without a time." if untimed else "",
            *(differs(tests[f"{measure}_by_condition"], name) for measure, name in measures.items()),
            ""
            if "decision_rt" in measures
            else "Reveal-to-choice time is not computable, because the data hold no reveal times.",
            pairwise(findings, "rt", NAMES["rt"], ("longer", "shorter")) if any_pair else "",
            f"{ref('time_tests')} compares the pairs of conditions." if findings.pairs else "",
        )
    )
    groups = [findings.groups(measure, "condition", findings.conditions) for measure in measures]
    yield Table(
        "times",
        "Times in Milliseconds by Condition",
        ["Condition", *(f"{capital(name)}\n{apa.M} ({apa.SD})" for name in measures.values())],
        [
            [title(name), *(apa.mean_and_sd(group[name], 0) for group in groups)]
            for name in findings.conditions
        ],
        f"Each participant contributes their own mean or median; {apa.M} and {apa.SD} are over participants.",
    )
    yield Figure(
        "reaction_time",
        "Reaction Time by Condition",
        partial(by_condition, findings, "rt"),
        f"{DOTS} Compare Figure 4.4 of the dissertation.",
    )
    if findings.pairs:
        yield results_table(
            "time_tests",
            "Pairwise Comparisons of Mean Reaction Time",
            pair_rows(findings, "rt", digits=0),
            "Differences are in milliseconds.",
        )
