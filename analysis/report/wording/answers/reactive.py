"""Is intent reactive, unchanged by experience?"""

from analysis.findings.analyse import Findings
from analysis.findings.questions import NOTABLE_DRIFT
from analysis.report import apa
from analysis.report.text import counted, from_tests, listing, the_conditions
from analysis.report.wording.answers import UNDECIDED
from analysis.report.wording.claims import TRENDS, by_direction
from analysis.report.wording.intent import STRATEGIC
from analysis.stats.result import direction

TOWARD = {-1: "toward the weak associate", 1: "toward the strong associate"}


def reactive(findings: Findings) -> list[str]:
    answer = findings.questions["reactive"]
    if answer.verdict == "unmeasured":
        trend = by_direction(findings, "learning", TRENDS)
        recorded = findings.trials["intent"].notna().any()
        return [
            UNDECIDED,
            "Intent was recorded without the chosen words."
            if recorded
            else "Intent itself was not recorded.",
            trend and f"Over the trials, accuracy {trend}.",
            "A change in accuracy could come from a changing impulse or from a changing response to the same "
            "impulse, and steady accuracy could hide both.",
        ]
    if findings.intent and not findings.intent.reporting:
        return [UNDECIDED, STRATEGIC]
    if answer.verdict == "constant":
        return ["Reported intent never changed.", "Every report was the strong associate."]
    if not answer.estimate:
        return [
            UNDECIDED,
            f"The trend in reported intent could not be tested, because {findings.test('intent_drift')}.",
        ]
    partly = findings.intent and findings.intent.reports["block"].nunique() < len(findings.dataset.blocks)
    span = "trial with a report" if partly else "trial"
    size = (
        f"Among the {counted(answer.total, 'analysed participant')} with intents to compare, the share of "
        f"intents that were the strong associate changed from the first {span} to the last by "
        f"{apa.interval(answer.estimate, 1, ' percentage points, 95% CI ')}"
        f"{from_tests('intent_drift')}."
    )
    return {
        "undercut": [UNDECIDED, size],
        "changed": ["Reported intent changed with experience.", _moved(findings), size, ambiguity(findings)],
        "imprecise": [
            UNDECIDED,
            f"Reported intent showed no significant drift, but a drift of {NOTABLE_DRIFT} percentage points "
            "or more remains plausible.",
            size,
        ],
        "steady": [
            "No drift was found in reported intent.",
            size,
            "That fits a reactive intent, but rests on what people reported, and on the average: it does not "
            "rule out a change within that interval, or people who drifted in opposite directions.",
        ],
    }[answer.verdict]


def ambiguity(findings: Findings) -> str:
    signs = set(map(direction, findings.family("intent_drift").values())) - {0}
    example = ": someone who has learnt the rule may simply mark the weak word twice"
    example *= -1 in signs and findings.dataset.weak_is_better
    return (
        f"The impulse itself may have changed, or only the report of it{example}. These data cannot tell "
        "the two apart."
    ) * bool(signs)


def _moved(findings: Findings) -> str:
    drifts, moves = findings.family("intent_drift"), []
    for sign, toward in TOWARD.items():
        if ids := [id for id, result in drifts.items() if direction(result) == sign]:
            conditions = [name for id in ids for name in id.groups]
            where = (
                f" {'overall and ' * (len(ids) > len(conditions))}in {the_conditions(conditions)}"
                if conditions
                else ""
            )
            moves.append(toward + where + from_tests(*ids))
    return f"It moved {listing(moves)}." if moves else ""
