"""Whether reported intent changed with experience."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, ref
from analysis.report.sections.learning import TRENDS
from analysis.report.text import italic, listing, sentences, title
from analysis.report.wording import by_direction, result_row, results_table, the_conditions, untested
from analysis.stats.learning import STEP
from analysis.stats.result import Estimate, NotComputable, Outcome, direction

SUBJECT = "the share of strong intents"


def blocks(findings: Findings) -> Blocks:
    if not findings.intent:
        return
    added = findings.randomised_trials["intent"].count() > findings.trials["intent"].count()
    changed = attrition_changes_drift(findings)
    refit = f"changes the conclusion on {listing(changed)}" if changed else "changes no conclusion"
    yield Heading("Drift in reported intent")
    yield Paragraph(
        sentences(
            *trend_sentences(findings, "intent_drift", SUBJECT),
            f"Adding those who dropped out or did not qualify {refit}." if added else "",
            f"See {ref('intent_over_trials')} and {ref('drift')}.",
            ambiguity(findings),
        )
    )
    rows = trend_rows(findings, "intent_drift")
    if added:
        everyone = trend_rows(findings, "randomised_intent_drift")
        rows = [
            [italic("Analysed participants")],
            *rows,
            [italic("Everyone assigned a condition")],
            *everyone,
        ]
    yield results_table(
        "drift",
        f"Change in the Share of Strong Intents per {STEP} Trials",
        rows,
        "Changes are in percentage points; below zero, reported intent moved toward the weak associate."
        + " Each half is one Holm family." * bool(added),
        first="Condition",
        estimate="Change",
    )


def members(findings: Findings, family: str) -> dict[str, Outcome]:
    """A trend's tests, by condition. The one on all conditions together comes first, under ""."""
    return {"".join(id.groups): outcome for id, outcome in findings.tests.items() if id.family == family}


def drifts(findings: Findings) -> set[int]:
    """The directions in which reported intent changed significantly, overall or in any condition."""
    return set(map(direction, members(findings, "intent_drift").values())) - {0}


def ambiguity(findings: Findings) -> str:
    if not (signs := drifts(findings)):
        return ""
    example = ": someone who has learnt the rule may simply mark the weak word twice" if -1 in signs else ""
    return (
        f"The impulse itself may have changed, or only the report of it{example}. These data cannot tell "
        "the two apart."
    )


def attrition_changes_drift(findings: Findings) -> list[str]:
    """The conclusions on drift that change when those who dropped out or were excluded are put back."""
    everyone = members(findings, "randomised_intent_drift")
    return [
        f"drift in {the_conditions([name])}" if name else "the overall drift in reported intent"
        for name, outcome in members(findings, "intent_drift").items()
        if direction(outcome) != direction(everyone[name])
    ]


def trend_sentences(findings: Findings, family: str, subject: str) -> list[str]:
    overall, *_ = (tests := members(findings, family)).values()
    if isinstance(overall, NotComputable):
        return [untested(f"the trend in {subject}", overall)]
    assert overall.estimate
    size = apa.interval(overall.estimate, 1, f" percentage points per {STEP} trials, 95% CI ")
    each = by_direction(findings, family, TRENDS, list(tests)[1:])
    return [
        f"Over the trials, {subject} {TRENDS[direction(overall)]} ({size}), {apa.test(overall)}.",
        each and f"By condition, it {each}.",
    ]


def over_the_quiz(findings: Findings, slope: Estimate) -> Estimate:
    """A slope per STEP trials, as the change from the first trial with an intent to the last."""
    assert findings.intent
    trial = findings.intent.trials["trial"]
    steps = (trial.max() - trial.min()) / STEP
    return Estimate(slope.name, slope.value * steps, slope.low * steps, slope.high * steps)


def trend_rows(findings: Findings, family: str) -> list[list[str]]:
    return [result_row(title(name) or "All", test) for name, test in members(findings, family).items()]
