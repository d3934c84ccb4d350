"""The tables of the tests by block that the published design does not have."""

from analysis.findings.analyse import Findings
from analysis.findings.by_block import ACROSS
from analysis.findings.deadlines import recounted
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Table
from analysis.report.text import capital, sentences
from analysis.report.wording import names
from analysis.report.wording.tables import by_block_note, family_rows, results_table, row, under
from analysis.stats.result import Outcome, Result
from stimuli.plan.ids import TestId

PAIRED = f"For one condition, {apa.EFFECTS['d']} is the mean change over its standard deviation."


def supplement(findings: Findings) -> Blocks:
    yield Heading("Tests of accuracy")
    ids = [TestId(f"{measure}_by_block{end}") for measure in ACROSS for end in ("", "_by_condition")]
    yield results_table(
        "blocks",
        "Effects of Block, and of Block × Condition",
        [cells for id in ids for cells in row(findings, id, name=capital(names.subject(id)))],
        "Welch–James tests, on the participants with a value in every block.",
        first="Effect",
    )
    yield results_table(
        "accuracy_tests",
        "Pairwise Comparisons of Accuracy",
        family_rows(findings, "accuracy", 3),
        sentences("Welch’s tests on the proportion of correct choices.", by_block_note(findings, "accuracy")),
    )
    yield results_table(
        "change",
        "Change in Accuracy at the Start of a Block",
        under("Within conditions, by paired tests", family_rows(findings, "change", 3))
        + under("Between conditions, by Welch’s test", family_rows(findings, "change_difference", 3)),
        sentences(
            "After the boundary minus before it, as proportions.", PAIRED, by_block_note(findings, "change")
        ),
        first="Condition",
    )
    yield results_table(
        "gain",
        "Gain in Accuracy From the First Half to the Second",
        family_rows(findings, "gain", 3),
        sentences("Paired tests on proportions.", PAIRED, by_block_note(findings, "gain")),
        first="Condition",
    )
    yield results_table(
        "timeouts",
        "Pairwise Comparisons of Timeouts",
        family_rows(findings, "timeouts", 3),
        sentences(
            "Welch’s tests on the proportion of trials without a choice.", by_block_note(findings, "timeouts")
        ),
    )
    if any(each.kind == "timeouts" for each in findings.caveats):
        yield Table(
            "recounted",
            "Tests Whose Conclusion Depends on How Timeouts Are Counted",
            ["Test", "As reported", "Timeouts as correct", "Timeouts as wrong"],
            [
                [capital(names.subject(id)), *map(_cell, (findings.tests[id], *others))]
                for id, others in recounted(findings).items()
            ],
            "The tests are two-sided.",
        )


def _cell(test: Outcome) -> str:
    return f"{apa.statistic(test)}\n{apa.p_clause(test)}" if isinstance(test, Result) else apa.MISSING
