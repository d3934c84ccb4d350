"""Whether reported intent changed with experience."""

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Heading
from analysis.report.wording.tables import family_rows, results_table, under
from analysis.stats.learning import STEP


def supplement(findings: Findings) -> Blocks:
    rows = family_rows(findings, "intent_drift")
    if not rows:
        return
    added = findings.randomised_trials["intent"].count() > findings.trials["intent"].count()
    if added:
        rows = under("Analysed participants", rows)
        rows += under("Everyone with intents", family_rows(findings, "randomised_intent_drift"))
    yield Heading("Drift in reported intent")
    yield results_table(
        "drift",
        f"Change in the Share of Strong Intents per {STEP} Trials",
        rows,
        "Changes are in percentage points; below zero, reported intent moved toward the weak associate."
        + " The second part adds those who dropped out or were excluded. Each part is one Holm family."
        * bool(added),
        first="Condition",
        estimate="Change",
    )
