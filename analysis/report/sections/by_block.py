"""The results of a study that is not of the dissertation's design, block by block."""

from functools import partial

from analysis.findings.analyse import Findings
from analysis.findings.measures import Sample
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, see
from analysis.report.figures.over_trials import accuracy_by_block, block_size
from analysis.report.text import counted, italic, label, listing, sentences, title
from analysis.report.wording import marks
from analysis.report.wording.by_block import (
    across,
    at_boundaries,
    boundary,
    headline,
    switching,
    timeouts,
    within,
)
from analysis.report.wording.rules import regret_unit

FEW_ROWS = 24  # a longer table of means goes to the supplement


def overview(findings: Findings) -> Blocks:
    if findings.present and not findings.dataset.as_published:
        yield Heading("Accuracy")
        yield Paragraph(
            sentences(headline(findings), across(findings, "mean_accuracy"), at_boundaries(findings))
        )


def paper(findings: Findings) -> Blocks:
    dataset = findings.dataset
    yield Heading("Accuracy")
    yield Paragraph(
        sentences(
            f"{switching(findings) or 'Overall, '}{_overall(findings)}{see('descriptives', 'accuracy')}.",
            across(findings, "mean_accuracy"),
            "" if findings.blocks else sentences(within(findings, ""), timeouts(findings, "")),
            "The designs differ in their blocks, so each block is analysed on those who had it, and no "
            "figure pools their trials." * (dataset.boundaries is None),
        )
    )
    if _rows(findings) <= FEW_ROWS:
        yield _descriptives(findings)
    if dataset.boundaries is not None:
        yield Figure(
            "accuracy",
            "Accuracy Over the Trials",
            partial(accuracy_by_block, findings),
            sentences(
                marks.points(findings.people["condition"].value_counts()),
                f"Each covers up to {counted(block_size(findings), 'trial')}"
                f"{', without the timeouts' * dataset.has_hard_deadline}.",
                marks.boundaries(dataset),
            ),
        )
    for name in findings.blocks:
        yield Heading(f"The {label(name)} block")
        yield Paragraph(sentences(within(findings, name), timeouts(findings, name)))
        yield Paragraph(boundary(findings, name))


def elsewhere(findings: Findings) -> Blocks:
    """What the paper of a study with one block would hold."""
    moved = [f"a mixed model of each block over participants and cues{see('mixed')}"] * bool(
        findings.families("mixed")
    )
    if findings.people["strategy"].notna().any():
        moved.append(f"the strategies that participants described{see('strategies')}")
    yield Heading("Further analyses")
    yield Paragraph(f"The supplement reports {listing(moved)}." if moved else "")


def supplement(findings: Findings) -> Blocks:
    if _rows(findings) > FEW_ROWS:
        yield Heading("Means by block")
        yield _descriptives(findings)


def _overall(findings: Findings) -> str:
    if findings.choices.empty:
        return "no choice was made in time"
    return f"mean accuracy was {apa.percent(findings.people['accuracy'].mean())}"


def _rows(findings: Findings) -> int:
    return sum(len(part.present) for part in findings.parts.values())


def _descriptives(findings: Findings) -> Table:
    dataset = findings.dataset
    # Each measure's head, scale and digits.
    columns = {"accuracy": ("Correct (%)", 100, 1), "regret": ("Regret", 1, 2)}
    columns |= {} if dataset.weak_is_better else {"chose_weak": ("Weak word (%)", 100, 1)}
    columns |= {"timeouts": ("Timeouts (%)", 100, 1)} if dataset.has_hard_deadline else {}
    columns |= {"rt": ("Reaction time (ms)", 1, 0)}

    def row(part: Sample, name: str) -> list[str]:
        cells = [
            apa.mean_and_sd(scale * part.groups(measure, "condition", [name])[name], digits)
            for measure, (_, scale, digits) in columns.items()
        ]
        return [title(name), f"{(part.people['condition'] == name).sum():,}", *cells]

    rows: list[list[str]] = []
    for block, part in findings.parts.items():
        rows += [[italic(f"{title(block)} block")]] * bool(block and part.present)
        rows += [row(part, name) for name in part.present]
    uneven = [
        label(block) or "quiz"
        for block, part in findings.parts.items()
        if part.people["trials"].nunique() > 1
    ]
    return Table(
        "descriptives",
        f"Accuracy, Regret and Reaction Time by {'Block and ' * bool(findings.blocks)}Condition",
        ["Condition", italic("n"), *(f"{head}\n{apa.M} ({apa.SD})" for head, _, _ in columns.values())],
        rows,
        sentences(
            f"Regret counts {regret_unit(dataset)}.",
            "It cannot be compared between conditions whose rewards differ."
            * (not findings.rewarded_alike(findings.present)),
            f"Where the designs differ in length ({listing(uneven)}), it covers the trials that all had."
            if uneven
            else "",
            "The share correct is of the choices made. Where there are timeouts, the times are censored."
            * (not findings.trials["answered"].all()),
        ),
    )
