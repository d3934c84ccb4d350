"""Do people learn to counter their intent unprompted?"""

from analysis.dataset.published import NO_HINT
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.text import counted, from_tests, label
from analysis.report.wording.answers import UNDECIDED
from analysis.report.wording.claims import TRENDS
from analysis.stats.intervals import proportion
from analysis.stats.result import direction
from stimuli.plan.ids import TestId

ACCOUNTS = {
    "minority": "Most do not, by their own account.",
    "imprecise": "These data do not decide whether most do.",
    "shaky_codes": "These data do not decide: too many strategy codes are doubtful or disputed.",
    "beat_chance": "People beat chance unprompted, but these data do not say how.",
}


def unprompted(findings: Findings) -> list[str]:
    answer = findings.questions["unprompted"]
    if answer.verdict == "untested":
        return [
            UNDECIDED,
            f"The answer needs analysed participants in the dissertation’s {label(NO_HINT)} condition.",
        ]
    level, trend = (findings.results.get(TestId(family, NO_HINT)) for family in ("chance", "learning"))
    accuracy = findings.people.loc[findings.people["condition"] == NO_HINT, "accuracy"].mean()
    standing = ("not significantly different from", "above", "below")[direction(level)]
    verdict = ACCOUNTS.get(answer.verdict, UNDECIDED)
    if answer.verdict == "majority":
        support = ", and accuracy agrees" if direction(level) > 0 else ", but accuracy does not show it"
        verdict = f"Most do, by their own account{support if level else ''}."
    share = answer.estimate
    return [
        verdict,
        f"Without a hint, {apa.percent(accuracy)} of answers were "
        f"correct{f', {standing} chance' if level else ''}"
        f"{f', and accuracy {TRENDS[direction(trend)]} over the trials' if trend else ''}"
        f"{from_tests(*answer.tests)}.",
        f"Of {counted(answer.total, 'participant')} with a coded strategy in this condition, {answer.count} "
        f"({apa.percent(share.value)}, {apa.percent_interval(share)}) described going against their first "
        "impulse or choosing the weaker associate. People gave these accounts after the quiz and its "
        "feedback, so the figure is descriptive."
        if share
        else "Nobody in this condition has a coded strategy.",
        _countered_unprompted(findings),
    ]


def _countered_unprompted(findings: Findings) -> str:
    if not (intent := findings.intent):
        return ""
    behaviour = intent.people.loc[intent.people["condition"] == NO_HINT, "behaviour"].dropna()
    if behaviour.empty:
        return ""
    countered, weak = (int((behaviour == name).sum()) for name in ("counter_intent", "weak_word"))
    share = proportion(countered, len(behaviour))
    more = f", and {weak} more mostly chose the weak associate" if weak else ""
    return (
        f"By their behaviour, {countered} of {len(behaviour):,} without a hint "
        f"({apa.percent(share.value)}, {apa.percent_interval(share)}) mostly countered their reported intent "
        f"in the later half of the quiz{more}. Being asked for an intent may itself be a prompt."
    )
