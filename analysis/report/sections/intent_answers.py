"""What reported intent adds to the answers to the three research questions. Without it, each is empty."""

from analysis.dataset.published import NO_HINT
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.sections.intent_drift import ambiguity, drifts, members, over_the_quiz
from analysis.report.text import listing, sentences
from analysis.report.wording import the_conditions, untested
from analysis.stats.intervals import proportion
from analysis.stats.result import NotComputable, direction

TOWARD = {-1: "toward the weak associate", 1: "toward the strong associate"}
# "No drift" is said only if the interval rules out this many percentage points over the quiz.
NOTABLE = 10


def isolable(findings: Findings) -> list[str]:
    if not (intent := findings.intent):
        return []
    return [
        "Asked directly, participants reported the strong associate as their intent on "
        f"{apa.share(intent.estimate('strong_intent'), ' of trials')}, and chose against what they reported "
        f"on {apa.share(intent.estimate('countered'))}."
    ]


def reactive(findings: Findings) -> list[str]:
    if not findings.intent:
        return []
    overall = findings.tests["intent_drift"]
    if isinstance(overall, NotComputable):
        strong = findings.intent.people["strong_intent"]
        if len(strong) > 1 and (strong == 1).all():
            return ["Reported intent never changed.", "Every report was the strong associate."]
        return ["These data do not decide.", untested("the trend in reported intent", overall)]
    assert overall.estimate
    change = over_the_quiz(findings, overall.estimate)
    size = (
        "Over everyone who was asked, the share of intents that were the strong associate changed from the "
        f"first trial to the last by {apa.interval(change, 1, ' percentage points, 95% CI ')}."
    )
    if signs := drifts(findings):
        moved = listing(_where(findings, sign) for sign in sorted(signs))
        return ["Reported intent changed with experience.", f"It moved {moved}.", size, ambiguity(findings)]
    if max(-change.low, change.high) >= NOTABLE:
        return [
            "These data do not decide.",
            "Reported intent showed no significant drift, but a drift of "
            f"{NOTABLE} percentage points or more remains plausible.",
            size,
        ]
    return [
        "No drift was found in reported intent.",
        size,
        "That fits a reactive intent, but rests on what people reported, and on the average: it does not "
        "rule out a change within that interval, or people who drifted in opposite directions.",
    ]


def _where(findings: Findings, sign: int) -> str:
    names = [name for name, test in members(findings, "intent_drift").items() if direction(test) == sign]
    places = ["overall"] * ("" in names) if len(names) > 1 else []
    if conditions := [name for name in names if name]:
        places.append(f"in {the_conditions(conditions)}")
    return sentences(TOWARD[sign], " and ".join(places))


def natural(findings: Findings) -> list[str]:
    if not (intent := findings.intent):
        return []
    behaviour = intent.people.loc[intent.people["condition"] == NO_HINT, "behaviour"].dropna()
    if behaviour.empty:
        return []
    countered, weak = (int((behaviour == name).sum()) for name in ("counter_intent", "weak_word"))
    share = proportion(countered, len(behaviour))
    more = f", and {weak} more mostly chose the weak associate" if weak else ""
    return [
        f"By their behaviour, {countered} of {len(behaviour):,} without a hint "
        f"({apa.percent(share.value)}, {apa.percent_interval(share)}) mostly countered their reported intent "
        f"in the later half of the quiz{more}. Being asked for an intent may itself be a prompt."
    ]
