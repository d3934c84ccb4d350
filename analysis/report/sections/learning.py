"""Whether accuracy changed over the trials, with and without those who were lost."""

from functools import partial

from analysis.findings.analyse import Findings
from analysis.findings.plan.exclusions import lacks_consent
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, see
from analysis.report.figures.over_trials import accuracy_by_block, block_size
from analysis.report.text import counted, sentences
from analysis.report.wording import marks
from analysis.report.wording.claims import TRENDS, by_direction, differs
from analysis.report.wording.tables import by_block_note, family_rows, results_table, under
from analysis.stats.learning import STEP


def paper(findings: Findings) -> Blocks:
    trend = by_direction(findings, "learning", TRENDS)
    yield Heading("Learning")
    yield Paragraph(
        sentences(
            f"Over the trials, the odds of a correct answer {trend}{see('accuracy', 'learning')}."
            if trend
            else f"The course of accuracy is described without a test{see('accuracy')}.",
            differs(findings, "learning_by_condition", "the rate of change"),
            differs(findings, "accuracy_by_condition"),
        )
    )
    size = block_size(findings)
    up_to = "up to " * (findings.answers.shape[1] % size > 0)
    yield Figure(
        "accuracy",
        f"Accuracy Over the Quiz, {up_to}{counted(size, 'Trial')} at a Time",
        partial(accuracy_by_block, findings),
        marks.points(findings.people["condition"].value_counts()),
    )


def supplement(findings: Findings) -> Blocks:
    analysed, everyone = findings.families("learning"), findings.families("randomised_learning")
    if not analysed:
        return
    refitted = [id.groups[0] for id in everyone]
    trials = findings.randomised_trials
    added = trials.loc[~trials["analysed"] & trials["condition"].isin(refitted), "participant"].nunique()
    silent = len(findings.dataset.randomised) - trials["participant"].nunique()
    usable = " that may be used" * bool(lacks_consent(findings.dataset).any())
    nothing = f"The data hold no answers{usable} from {counted(silent, 'lost participant')}"
    changed = any(caveat.kind == "attrition" for caveat in findings.caveats)
    rows = family_rows(findings, "learning", 3)
    yield Heading("Learning")
    if added:
        rows = under("Analysed participants", rows)
        rows += under("Everyone with answers", family_rows(findings, "randomised_learning", 3))
        yield Paragraph(
            sentences(
                "As a check on attrition, a logistic model of learning was fitted to everyone with answers, "
                f"which adds {counted(added, 'participant')} who dropped out or were "
                f"excluded{see('learning')}.",
                f"{nothing}." * bool(silent),
                "No conclusion changes." * (not changed),
                differs(findings, "randomised_learning_by_condition", "the rate of change"),
                differs(findings, "randomised_accuracy_by_condition"),
            )
        )
    elif silent:
        yield Paragraph(f"{nothing}, so they cannot be put back as a check on attrition.")
    yield results_table(
        "learning",
        f"Change in the Odds of a Correct Answer per {STEP} Trials",
        rows,
        f"{apa.EFFECTS['odds_ratio']} is the odds ratio; above 1, accuracy rose."
        + (
            f" {note}"
            if (note := by_block_note(findings, "learning"))
            else " Each part is one Holm family." * bool(added)
        ),
        first="Condition",
        estimate="Log odds",
        effect="odds_ratio",
    )
