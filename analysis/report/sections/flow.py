"""Who consented, who was lost and why, and whether that depended on the condition."""

import pandas as pd

from analysis.findings.analyse import Findings
from analysis.findings.measures import DROPPED_OUT, counts
from analysis.findings.plan.exclusions import AUTOMATIC, by_hand
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, see
from analysis.report.text import bold, counted, label, listing, sentences, title, were
from analysis.report.wording.changes import covered
from analysis.report.wording.claims import differs
from analysis.report.wording.exclusions import rule
from stimuli.support.consent import NO_CONSENT

REASONS = {
    "incomplete": "Dropped out: had not finished",
    "withdrawn": "Dropped out: withdrew, answers kept",
    "erased": "Dropped out: answers erased",
    "returned": "Dropped out: returned the submission",
    "age": "Excluded: age",
    "country": "Excluded: country of residence",
    "first_language": "Excluded: first language",
    "retake": "Excluded: a second run of the same person",
    "rejected": "Excluded by hand: submission rejected",
}


def paper(findings: Findings) -> Blocks:
    reasons = findings.dataset.randomised["exclusion"]
    dropped = reasons.isin(DROPPED_OUT).sum()
    excluded = len(reasons) - dropped - len(findings.people)
    withdrew, rejected = reasons.isin(("withdrawn", "returned")).sum(), (reasons == "rejected").sum()
    left = {"who withdrew": withdrew, "whose answers were erased": (reasons == "erased").sum()}
    kinds = [f"{count:,} {who}" for who, count in left.items() if count]
    assigned = f"{counted(len(reasons), 'participant')} assigned to a condition"
    yield Heading("Participants")
    yield Paragraph(
        sentences(
            f"Of {assigned}, {dropped or 'none'} dropped out and {were(excluded)} excluded"
            f"{_grounds(findings)}, which left {len(findings.people):,} for "
            f"analysis{see('flow')}."
            if dropped or excluded
            else f"The data hold {assigned}, and nobody dropped out or was excluded.",
            f"The dropouts include {listing(kinds)}." if kinds else "",
            f"The exclusions by hand include {counted(rejected, 'rejected submission')}." * bool(rejected),
            differs(findings, "exclusion_by_condition"),
            covered(findings.dataset),
        )
    )


def supplement(findings: Findings) -> Blocks:
    people = findings.dataset.randomised
    reasons = [reason for reason in REASONS if (people["exclusion"] == reason).any()]
    reasons += sorted(set(people["exclusion"]) - {"", *REASONS})
    typed = by_hand(findings.dataset, findings.plan)[people.index]
    tables = {
        hand: counts(own["exclusion"], own["condition"], [*reasons, ""], findings.conditions)
        for hand in (False, True)
        for own in [people[typed == hand]]
    }
    table = tables[False] + tables[True]
    outside = len(findings.dataset.participants) - len(people)

    def row(name: str, cells: pd.Series) -> list[str]:
        return [name, *(f"{count:,.0f}" for count in (*cells, cells.sum()))]

    yield Heading("Flow and attrition")
    yield Paragraph(differs(findings, "attrition_by_condition"))
    yield Table(
        "flow",
        "Flow of Participants",
        ["Stage", *map(title, findings.conditions), "Total"],
        [
            row("Consented", table.sum()),
            *(
                row(_reason(findings, reason, hand), own.loc[reason])
                for reason in reasons
                for hand, own in tables.items()
                if own.loc[reason].any()
            ),
            [bold(cell) for cell in row("Analysed", table.loc[""])],
        ],
        sentences(
            "Anyone still taking part at the export counts as not having finished."
            * ("incomplete" in reasons),
            f"Not counted: {counted(outside, 'run')} outside the assignment, such as previews."
            * bool(outside),
        ),
    )


def _grounds(findings: Findings) -> str:
    """Follows "were excluded"."""
    reasons = findings.dataset.randomised["exclusion"]
    typed = by_hand(findings.dataset, findings.plan)[reasons.index]
    whose = {
        "as not eligible": reasons.isin(AUTOMATIC) & ~reasons.isin(DROPPED_OUT),
        "for lack of consent": (reasons == NO_CONSENT) & ~typed,
        "by the plan’s rules": ~reasons.isin(("", NO_CONSENT, *AUTOMATIC)) & ~typed,
        "by hand": typed,
    }
    used = {ground: people.sum() for ground, people in whose.items() if people.any()}
    if len(used) < 2:
        return "".join(f" {ground}" for ground in used)
    return f" ({listing(f'{count:,} {ground}' for ground, count in used.items())})"


def _reason(findings: Findings, reason: str, typed: bool) -> str:
    if not typed and (planned := rule(findings.plan, findings.dataset, reason)):
        return f"Excluded by the plan: {planned}"
    return REASONS.get(reason) or f"Excluded{' by hand' * typed}: {label(reason)}"
