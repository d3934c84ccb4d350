"""Regret in each condition: against one another, and against chance."""

from functools import partial

from analysis.causal.quiz import ASSUMPTION
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, see
from analysis.report.figures.over_trials import regret_by_condition
from analysis.report.text import italic, sentences, title
from analysis.report.wording import marks
from analysis.report.wording.claims import CHANCE, by_direction, differs, pairwise
from analysis.report.wording.names import during
from analysis.report.wording.rules import regret_unit
from analysis.report.wording.tables import by_block_note, family_rows, results_table, under
from analysis.report.wording.verdicts import tested_effects


def paper(findings: Findings) -> Blocks:
    people, chance = findings.compared, by_direction(findings, "chance", CHANCE)
    shared = f"Only the first {findings.answers.shape[1]} trials, which everyone had, count toward regret."
    shared *= people["trials"].nunique() > 1
    # The table of the replication has these pairs, though not Welch's versions.
    told = all(
        id in findings.replication and not each.welch_disagrees
        for id, each in findings.family("regret").items()
    )
    pairs = len(findings.family("regret"))
    wider = f"These comparisons are adjusted over all {pairs} pairs, and so are stricter than those above."
    yield Heading("Regret")
    yield Paragraph(
        sentences(
            f"Mean regret was {apa.number(people['regret'].mean())} in {findings.answers.shape[1]} "
            f"trial{'s' * (findings.answers.shape[1] > 1)}{see('descriptives', 'regret')}.",
            differs(findings, "regret_by_condition"),
            "" if told else pairwise(findings, "regret", "regret"),
            wider * (0 < len(tested_effects(findings)) < pairs),
            chance and f"Accuracy {chance}{see('chance')}.",
        )
    )
    yield _descriptives(findings, shared)
    yield Figure(
        "regret",
        "Cumulative Regret by Condition",
        partial(regret_by_condition, findings),
        sentences(
            marks.curves(people["condition"].value_counts()),
            "RDT is regret decision theory and CDT is causal decision theory.",
            ASSUMPTION,
            shared,
        ),
    )


def supplement(findings: Findings) -> Blocks:
    dataset, unit = findings.dataset, regret_unit(findings.dataset)
    yield Heading("Regret")
    if not dataset.as_published:
        yield from _course(findings)
    elif slopes := pairwise(findings, "slope", "the slope", ("steeper", "shallower")):
        yield Paragraph(
            "Each participant’s cumulative regret was also regressed on the trial number. This slope "
            f"measures the rate of errors, not a change in that rate{see('regret_tests')}. {slopes}"
        )
    yield results_table(
        "regret_tests",
        "Pairwise Comparisons of Regret",
        under(f"Regret ({unit}), by Student’s test", family_rows(findings, "regret"))
        + under(
            f"Slope ({unit} per trial), by Welch’s test",
            family_rows(findings, "slope", 3) * (not findings.blocks),
        ),
        by_block_note(findings, "regret")
        or "Each part is one Holm family." * (len(findings.family("regret")) > 1),
    )
    yield results_table(
        "chance",
        "Accuracy Against Chance",
        family_rows(findings, "chance", 3),
        sentences(
            "One-sample tests of each participant’s proportion of correct answers.",
            "The difference is from .50.",
            "Timeouts are left out." * dataset.has_hard_deadline,
            by_block_note(findings, "chance"),
        ),
        first="Condition",
    )


def _course(findings: Findings) -> Blocks:
    dataset = findings.dataset
    several = [block for block in findings.parts if len(findings.family("regret", block)) > 1]
    yield Paragraph(
        sentences(
            *(differs(findings, "regret_by_condition", f"regret{during(block)}", block) for block in several),
            "Regret counts timeouts, so it rises with slowness as well as with wrong choices."
            * (not findings.trials["answered"].all()),
        )
    )
    if dataset.boundaries is not None and findings.rewarded_alike(findings.present):
        yield Figure(
            "regret",
            "Cumulative Regret by Condition",
            partial(regret_by_condition, findings),
            sentences(marks.curves(findings.people["condition"].value_counts()), marks.boundaries(dataset)),
        )


def _descriptives(findings: Findings, note: str) -> Table:
    regret, accuracy, slope, rt = (
        findings.groups(measure, "condition", findings.present)
        for measure in ("regret", "accuracy", "slope", "rt")
    )
    heads = ("Regret", "Correct (%)", "Slope of regret", "Reaction time (ms)")
    return Table(
        "descriptives",
        "Regret, Accuracy and Reaction Time by Condition",
        ["Condition", italic("n"), *(f"{name}\n{apa.M} ({apa.SD})" for name in heads)],
        [
            [
                title(name),
                f"{len(regret[name]):,}",
                apa.mean_and_sd(regret[name]),
                apa.mean_and_sd(100 * accuracy[name], 1),
                apa.mean_and_sd(slope[name], 3),
                apa.mean_and_sd(rt[name], 0),
            ]
            for name in findings.present
        ],
        sentences(
            note, "Some participants have no reaction time." * bool(findings.people["rt"].isna().any())
        ),
    )
