"""Whether accuracy changed over the trials, with and without those who were lost."""

from functools import partial

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, ref
from analysis.report.figures.over_trials import accuracy_by_block, block_size
from analysis.report.text import counted, italic, listing, sentences, title
from analysis.report.wording import by_direction, differs, result_row, results_table, the_conditions
from analysis.stats.learning import STEP
from analysis.stats.result import Result, direction

TRENDS = {1: "rose", -1: "fell", 0: "showed no significant trend"}


def blocks(findings: Findings) -> Blocks:
    if findings.people.empty:
        return
    tests = findings.tests
    trend = by_direction(findings, "learning", TRENDS)
    yield Heading("Learning")
    yield Paragraph(
        sentences(
            "A logistic model predicted each answer from condition, trial and their interaction, with "
            f"standard errors clustered by participant ({ref('learning')}, {ref('accuracy')}).",
            "Conditions are compared by Welch’s test on their coefficients.",
            trend and f"Over the trials, the odds of a correct answer {trend}.",
            differs(tests["learning_by_condition"], "the rate of change"),
            differs(tests["accuracy_by_condition"], "accuracy in mid-quiz"),
        )
    )
    yield Paragraph(_attrition_check(findings))
    rows = []
    for prefix, group in (("", "Analysed participants"), ("randomised_", "Everyone assigned a condition")):
        rows.append([italic(group)])
        rows += [
            result_row(title(name), tests[f"{prefix}learning:{name}"], 3) for name in findings.conditions
        ]
    yield results_table(
        "learning",
        f"Change in the Odds of a Correct Answer per {STEP} Trials",
        rows,
        f"{apa.EFFECTS['odds_ratio']} is the odds ratio; above 1, accuracy rose. Each half is one Holm "
        "family.",
        first="Condition",
        estimate="Log odds",
        effect="odds_ratio",
    )
    yield Figure(
        "accuracy",
        f"Accuracy in Blocks of {counted(block_size(findings), 'Trial')}",
        partial(accuracy_by_block, findings),
        "Points are means over participants, with 95% confidence intervals. Compare Figure 4.6 of the "
        "dissertation.",
    )


def attrition_changes(findings: Findings) -> list[str]:
    """The model's conclusions that change when those who dropped out or were excluded are put back."""
    subjects = {
        "accuracy_by_condition": "the effect of condition on accuracy",
        "learning_by_condition": "the effect of condition on learning",
    } | {f"learning:{name}": f"the trend in {the_conditions([name])}" for name in findings.conditions}
    return [
        subject
        for id, subject in subjects.items()
        if isinstance(findings.tests[id], Result)
        and direction(findings.tests[id]) != direction(findings.tests[f"randomised_{id}"])
    ]


def _attrition_check(findings: Findings) -> str:
    added = findings.randomised_trials["participant"].nunique() - len(findings.people)
    silent = len(findings.dataset.randomised) - len(findings.people) - added
    absent = f"The data hold no answers from {counted(silent, 'lost participant')}." if silent else ""
    if not added:
        return sentences(absent, "Refitting the model to everyone who was assigned a condition adds nobody.")
    changed = attrition_changes(findings)
    fitted = any(isinstance(findings.tests[f"learning:{name}"], Result) for name in findings.conditions)
    return sentences(
        "As a check on attrition, the model was refitted to everyone who was assigned a condition, which "
        f"adds the answers of {counted(added, 'participant')} who dropped out or did not qualify.",
        absent,
        f"This changes the conclusion on {listing(changed)}."
        if changed
        else "No conclusion changes." * fitted,
        differs(findings.tests["randomised_learning_by_condition"], "the rate of change"),
        differs(findings.tests["randomised_accuracy_by_condition"], "accuracy in mid-quiz"),
    )
