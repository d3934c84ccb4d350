"""Reaction times in each condition."""

from functools import partial

from analysis.dataset.trials import is_timed
from analysis.findings.analyse import Findings
from analysis.findings.battery import TIMES
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, see
from analysis.report.figures.by_group import by_condition
from analysis.report.text import capital, counted, sentences, title
from analysis.report.wording import marks
from analysis.report.wording.by_block import across
from analysis.report.wording.caveats import told
from analysis.report.wording.claims import FEW, differs, pairwise
from analysis.report.wording.names import MEASURES, during
from analysis.report.wording.tables import family_rows, results_table


def paper(findings: Findings) -> Blocks:
    yield Heading("Reaction times")
    if findings.people["rt"].isna().all():
        yield Paragraph("Every trial was late or interrupted, so there are no reaction times.")
        return
    left_out, untimed = (~is_timed(findings.trials)).sum(), findings.people["rt"].isna().sum()
    extreme = told(findings, "extreme_times")
    overall = across(findings, "rt") if findings.blocks else differs(findings, "rt_by_condition")
    shown = ["descriptives"] if findings.blocks else ["times", "reaction_time"]
    kinds = (
        "Late and interrupted trials"
        if findings.trials["answered"].all()
        else "Timeouts and other trials without a usable time"
    )
    pairs = [
        pairwise(
            findings,
            "rt",
            MEASURES["rt"] + during(block),
            ("longer", "shorter"),
            1 if block else FEW,
            block,
            named=bool(block),
        )
        for block in findings.parts
        if any(result.significant for result in findings.family("rt", block).values())
    ]
    yield Paragraph(
        sentences(
            f"Reaction time ran from the cue to the choice{see(*shown)}.",
            f"{kinds} ({left_out:,} of {len(findings.trials):,}) are left out." * bool(left_out),
            f"That leaves {counted(untimed, 'participant')} without a time." * bool(untimed),
            overall or extreme,
            *pairs,
            told(findings, "censored") * (not (overall or pairs)),
            differs(findings, "median_rt_by_condition") * bool(extreme),
        )
    )


def supplement(findings: Findings) -> Blocks:
    people = findings.people
    if not (measures := [measure for measure in TIMES if people[measure].notna().any()]):
        return
    groups = [findings.groups(measure, "condition", findings.present) for measure in measures]
    whole = sentences(
        "The times are of all blocks together." * bool(findings.blocks), told(findings, "censored")
    )
    over = " over all blocks" * bool(findings.blocks)
    yield Heading("Reaction times")
    yield Paragraph(
        sentences(*(differs(findings, f"{each}_by_condition", MEASURES[each] + over) for each in TIMES[1:]))
    )
    yield Table(
        "times",
        "Times in Milliseconds by Condition",
        ["Condition", *(f"{capital(MEASURES[measure])}\n{apa.M} ({apa.SD})" for measure in measures)],
        [[title(name), *(apa.mean_and_sd(group[name], 0) for group in groups)] for name in findings.present],
        sentences(
            f"Each participant contributes their own mean or median; {apa.M} and {apa.SD} are over "
            "participants.",
            whole,
        ),
    )
    yield Figure(
        "reaction_time",
        "Reaction Time by Condition",
        partial(by_condition, findings, "rt"),
        sentences(
            marks.dots(people.groupby("condition")["rt"].count()),
            marks.original(findings.dataset, "4.4"),
            whole,
        ),
    )
    yield results_table(
        "time_tests",
        "Pairwise Comparisons of Mean Reaction Time",
        family_rows(findings, "rt", digits=0),
        "Differences are in milliseconds.",
    )
