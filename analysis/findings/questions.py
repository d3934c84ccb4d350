"""The verdicts on the dissertation's three research questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.dataset.published import CONDITIONS, NO_HINT
from analysis.findings.battery import Tested
from analysis.findings.caveat import Caveat
from analysis.findings.caveats import is_shaky
from analysis.findings.replication import Replication
from analysis.stats.intervals import proportion
from analysis.stats.learning import STEP
from analysis.stats.result import Estimate, direction
from stimuli.plan.ids import TestId

# "No drift" needs an interval that rules out this many percentage points over the quiz.
NOTABLE_DRIFT = 10


@dataclass(frozen=True)
class Answer:
    """A verdict, the tests that it rests on, and its figure: an `estimate`, or `count` of `total` people."""

    verdict: str
    tests: tuple[TestId, ...] = ()
    estimate: Estimate | None = None
    count: int = 0
    total: int = 0

    def as_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "tests": self.tests}


def isolable(study: Tested, undercut: set[TestId], published: Mapping[TestId, Replication]) -> Answer:
    """A plainer hint about the first impulse can lower regret only in people who can act on it."""
    pairs = study.family("regret")
    differing = tuple(id for id, result in pairs.items() if result.significant)
    sound = tuple(id for id in differing if id not in undercut)
    hints = tuple(id for id in sound if set(id.groups) <= set(CONDITIONS))
    if not pairs:
        return Answer("untested")
    if not differing:
        absent = [
            each.judgement.verdict == "absent" and id not in undercut
            for id, each in published.items()
            if each.originally_significant
        ]
        return Answer("no_benefit" if absent and all(absent) else "no_difference", tuple(pairs))
    if not sound:
        return Answer("undercut", differing)
    if not hints:
        return Answer("other_contrasts", sound)
    helped = {CONDITIONS.index(better) > CONDITIONS.index(worse) for better, worse in ranked(study, hints)}
    return Answer("mixed" if len(helped) > 1 else "hint_helped" if True in helped else "reversed", hints)


def ranked(study: Tested, pairs: Sequence[TestId]) -> list[tuple[str, ...]]:
    """Each pair of conditions, with that of the lower regret first."""
    return [id.groups[:: 1 if study.results[id].statistic < 0 else -1] for id in pairs]


def reactive(study: Tested, undercut: set[TestId]) -> Answer:
    """Choices alone cannot tell a changing impulse from a changing response to it."""
    if not study.intent:
        return Answer("unmeasured")
    drifts, id = study.family("intent_drift"), TestId("intent_drift")
    if id not in drifts:
        strong = study.intent.people["strong_intent"]
        return Answer("constant" if len(strong) > 1 and (strong == 1).all() else "untested")
    slope, trial = drifts[id].estimate, study.intent.trials["trial"]
    assert slope
    steps = (trial.max() - trial.min()) / STEP
    change = Estimate(slope.name, slope.value * steps, slope.low * steps, slope.high * steps)
    if id in undercut:
        verdict = "undercut"
    elif any(result.significant for each, result in drifts.items() if each not in undercut):
        verdict = "changed"
    else:
        verdict = "imprecise" if max(-change.low, change.high) >= NOTABLE_DRIFT else "steady"
    return Answer(verdict, tuple(drifts), change.within(-100, 100), total=drifts[id].n)


def unprompted(study: Tested, caveats: Sequence[Caveat]) -> Answer:
    """Whether most people without a hint describe countering. A rise in accuracy may be mere guessing."""
    if NO_HINT not in study.present:
        return Answer("untested")
    chance = TestId("chance", NO_HINT)
    tests = tuple(id for id in (chance, TestId("learning", NO_HINT)) if id in study.results)
    coding = study.coding.loc[study.people.index[study.people["condition"] == NO_HINT]]
    coding = coding[coding["strategy"].notna() | (coding["source"] == "disagreement")]
    count, total = int((coding["strategy"] == "counter_intent").sum()), int(coding["strategy"].count())
    # Each open disagreement in which one coder saw countering may be settled either way.
    open_to = coding.loc[coding["source"] == "disagreement", ["coder_1", "coder_2"]].eq("counter_intent")
    if any(each.kind == "flagged" and each.decisive and chance in each.tests for each in caveats):
        verdict = "undercut"
    elif coding.empty:
        verdict = "beat_chance" if direction(study.tests[chance]) > 0 else "uncoded"
    elif is_shaky(coding).mean() > 0.5:
        verdict = "shaky_codes"
    else:
        least, most = (_majority(count + more, len(coding)) for more in (0, int(open_to.any(axis=1).sum())))
        verdict = least if least == most == _majority(count, total) else "shaky_codes"
    return Answer(verdict, tests, proportion(count, total) if total else None, count, total)


def _majority(count: int, total: int) -> str:
    share = proportion(count, total)
    return "minority" if share.high < 0.5 else "majority" if share.low > 0.5 else "imprecise"
