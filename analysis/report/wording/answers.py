"""The answers to the dissertation's three questions. Each is a verdict, followed by its reasons."""

from collections.abc import Sequence

from analysis.dataset.published import NO_HINT
from analysis.findings.analyse import Findings
from analysis.findings.questions import NOTABLE_DRIFT, ranked
from analysis.report import apa
from analysis.report.text import brief_listing, counted, from_tests, label, listing, sentences, the_conditions
from analysis.report.wording.claims import MOST, TRENDS, by_direction
from analysis.stats.intervals import proportion
from analysis.stats.result import TestId, direction

UNDECIDED = "These data do not decide."
# For a difference in regret: the verdict, and what it means.
DIFFERENCES = {
    "hint_helped": (
        "A plainer hint reduced errors.",
        "People who can notice their first impulse and act against it would show this, but so would people "
        "who pick the word that seems less related. Choices alone cannot tell the two apart.",
    ),
    "reversed": (
        "A plainer hint increased errors.",
        "The theory predicts the opposite, that a plainer hint about the first impulse lowers regret.",
    ),
    "mixed": ("The evidence is mixed.", "The theory predicts that every plainer hint lowers regret."),
    "other_contrasts": (
        "The conditions mattered, but the report cannot say why.",
        "These are not the dissertation’s contrasts, so their bearing on intent depends on what the "
        "conditions told people.",
    ),
    "undercut": (UNDECIDED, "That cannot be credited to the conditions."),
}
ACCOUNTS = {
    "minority": "Most do not, by their own account.",
    "imprecise": "These data do not decide whether most do.",
    "shaky_codes": "These data do not decide: too many strategy codes are doubtful or disputed.",
    "beat_chance": "People beat chance unprompted, but these data do not say how.",
}
TOWARD = {-1: "toward the weak associate", 1: "toward the strong associate"}


def headline(findings: Findings) -> str:
    """What the conditions did to regret, in a sentence."""
    answer = findings.questions["isolable"]
    if answer.verdict in ("no_difference", "no_benefit"):
        return "No pair of conditions that was tested differed significantly in regret."
    if answer.verdict == "untested":
        return ""
    doubt = DIFFERENCES["undercut"][1] if answer.verdict == "undercut" else ""
    return sentences(_lower_regret(findings, answer.tests), doubt)


def isolable(findings: Findings) -> list[str]:
    answer = findings.questions["isolable"]
    if answer.verdict == "untested":
        said = [
            UNDECIDED,
            "The answer needs a comparison of regret between conditions, and none was possible.",
        ]
    elif answer.verdict in ("no_difference", "no_benefit"):
        said = [
            UNDECIDED
            if answer.verdict == "no_difference"
            else "The hints did not bring the published benefit.",
            headline(findings),
            _largest_gap(findings, answer.tests),
            "That does not show that people cannot isolate their intent: the conditions may have had no "
            "effect for another reason, or one too small for this sample to reveal.",
        ]
    else:
        verdict, meaning = DIFFERENCES[answer.verdict]
        said = [verdict, _lower_regret(findings, answer.tests), meaning]
    if intent := findings.intent:
        said.append(
            "Asked directly, participants reported the strong associate as their intent on "
            f"{apa.share(intent.estimate('strong_intent'), ' of trials')}, and chose against what they "
            f"reported on {apa.share(intent.estimate('countered'))}."
        )
    return said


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
    if answer.verdict == "constant":
        return ["Reported intent never changed.", "Every report was the strong associate."]
    if not answer.estimate:
        return [
            UNDECIDED,
            f"The trend in reported intent could not be tested, because {findings.test('intent_drift')}.",
        ]
    size = (
        f"Among the {counted(answer.total, 'analysed participant')} with intents to compare, the share of "
        "intents that were the strong associate changed from the first trial to the last by "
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


QUESTIONS = {
    "1. Can people isolate their intent?": isolable,
    "2. Is intent reactive, unchanged by experience?": reactive,
    "3. Do people learn to counter their intent unprompted?": unprompted,
}


def ambiguity(findings: Findings) -> str:
    signs = set(map(direction, findings.family("intent_drift").values())) - {0}
    example = ": someone who has learnt the rule may simply mark the weak word twice" if -1 in signs else ""
    return (
        f"The impulse itself may have changed, or only the report of it{example}. These data cannot tell "
        "the two apart."
    ) * bool(signs)


def _lower_regret(findings: Findings, pairs: Sequence[TestId]) -> str:
    if len(pairs) > MOST:
        named = brief_listing([" than in ".join(map(label, pair)) for pair in ranked(findings, pairs)])
        return f"Regret was lower in {named}{from_tests(*pairs)}."
    mean, found = findings.compared.groupby("condition")["regret"].mean(), ranked(findings, pairs)

    def described(names: list[str]) -> str:
        return f"{the_conditions(names)} ({apa.M} = {listing(apa.number(mean[name]) for name in names)})"

    clauses = [
        f"lower in {described([better])} than in {described([high for low, high in found if low == better])}"
        for better in dict.fromkeys(low for low, _ in found)
    ]
    return f"Regret was {', and '.join(clauses)}{from_tests(*pairs)}."


def _largest_gap(findings: Findings, pairs: Sequence[TestId]) -> str:
    gaps = {id: gap for id in pairs if (gap := findings.results[id].estimate)}
    id = max(gaps, key=lambda id: abs(gaps[id].value))
    size = apa.interval(gaps[id], between=" wrong answers, unadjusted 95% CI ")
    return f"The largest difference, {' minus '.join(map(label, id.groups))}, was {size}{from_tests(id)}."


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
