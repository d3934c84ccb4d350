"""The verdicts on the planned hypotheses and on the published effects."""

from analysis.dataset.published import NO_HINT
from analysis.findings.analyse import Findings
from analysis.findings.plan.hypotheses import Judged
from analysis.findings.replication import Replication
from analysis.report import apa
from analysis.report.text import capital, from_tests, label
from analysis.stats.result import Estimate, Result
from analysis.stats.verdicts import Judgement
from stimuli.plan.ids import TestId

D = apa.EFFECTS["d"]
HYPOTHESIS = {
    "found": "was supported",
    "reversed": "was contradicted: the effect was reversed",
    "absent": "was not supported: the predicted effect, if any, is below {bound}",
    "undecided": "remains undecided: the effect was neither found nor ruled out",
}
REPLICATED = {
    "found": "replicated",
    "reversed": "did not replicate: it was reversed",
    "absent": "did not replicate: any benefit is too small for the original study to have detected",
    "undecided": "remains undecided: it was neither found nor ruled out",
}
# An effect that the dissertation did not find cannot replicate, or fail to.
UNPUBLISHED = {
    "found": "was found here",
    "reversed": "was reversed here",
    "absent": "was absent here",
    "undecided": "remains undecided",
}


def on_hypothesis(findings: Findings, judged: Judged, sized: bool = False) -> str:
    """Such as: H1 (“A strong hint lowers regret”) was supported."""
    hypothesis, judgement = judged.hypothesis, judged.judgement
    claim = hypothesis.claim and f" (“{hypothesis.claim.removesuffix('.')}”)"
    return _verdict(findings, hypothesis.name + claim, judged.id, judgement, HYPOTHESIS, sized)


def on_effect(findings: Findings, id: TestId, effect: Replication, sized: bool = False) -> str:
    """Such as: The benefit of the strong hint over no hint replicated."""
    vaguer, plainer = (label(name) if name == NO_HINT else f"the {label(name)}" for name in id.groups)
    if effect.originally_significant:
        subject = f"The benefit of {plainer} over {vaguer}"
        if findings.intent and set(id.groups) <= set(findings.intent.conditions):
            subject = f"With intent marked on each trial, unlike in the original, t{subject[1:]}"
        return _verdict(findings, subject, id, effect.judgement, REPLICATED, sized)
    subject = f"A benefit of {plainer} over {vaguer}, which was not significant in the original,"
    return _verdict(findings, subject, id, effect.judgement, UNPUBLISHED, sized)


def tested_effects(findings: Findings) -> dict[TestId, Replication]:
    """The published effects that these data could test, the largest first."""
    effects = sorted(findings.replication.items(), key=lambda entry: -entry[1].original.value)
    return {id: effect for id, effect in effects if effect.d}


def as_cell(findings: Findings, id: TestId, judgement: Judgement) -> str:
    return capital(judgement.verdict) + "\n(in doubt)" * findings.in_doubt(id, judgement)


def deciding_p(judgement: Judgement) -> float:
    p = judgement.p_two_sided_holm if judgement.verdict == "reversed" else judgement.p_holm
    assert p is not None
    return p


def p_name(judgement: Judgement) -> str:
    return apa.P_HOLM if judgement.family_size > 1 else apa.P


def bound(value: float) -> str:
    return f"{D} = {apa.number(value, 2 if value >= 0.01 else 4)}"


def _verdict(
    findings: Findings, subject: str, id: TestId, judgement: Judgement, words: dict[str, str], sized: bool
) -> str:
    """A `sized` verdict gives its effect size too."""
    if not isinstance(judgement.test, Result):
        return f"{subject} could not be tested, because {label(str(judgement.test))}."
    said = words[judgement.verdict].format(bound=bound(judgement.bound))
    if judgement.verdict == "found" and judgement.below_bound:
        said += f", although the effect is smaller than {bound(judgement.bound)}"
    if sized and (d := judgement.test.effect):
        # Or the two-sided interval would seem to contradict the verdict.
        is_below = judgement.below_bound and judgement.verdict in ("found", "absent")
        said += " by a one-sided test" * (is_below and _reaches_bound(judgement, d))
        # A hypothesis is in its author's words, which need not show the order of the conditions.
        order = f", {' minus '.join(map(label, id.groups))}" * (words is HYPOTHESIS and len(id.groups) == 2)
        said += f" (observed {apa.effect(d)}{order}{', in the other direction' * judgement.contrary})"
    if findings.in_doubt(id, judgement):
        said += f", but this verdict is in doubt{_second_opinions(judgement)}"
    return f"{subject} {said}{from_tests(id)}."


def _reaches_bound(judgement: Judgement, d: Estimate) -> bool:
    ends = {"positive": d.high, "negative": -d.low, "either": max(d.high, -d.low)}
    return ends[judgement.direction] >= judgement.bound


def _second_opinions(judgement: Judgement) -> str:
    welch = ["Welch’s test, which allows unequal variances, does not bear it out"] * judgement.welch_disagrees
    recounted = [
        f"it would be {verdict} with all timeouts counted as {way}"
        for way, verdict in judgement.recounted.items()
    ]
    return f": {'; '.join(welch + recounted)}" if welch or recounted else ""
