"""Each verdict on a hypothesis or a published effect, beside the second opinions on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analysis.findings.caveat import Caveat
from analysis.findings.plan.deviations import Deviation
from analysis.findings.plan.hypotheses import Judged
from analysis.findings.plan.sensitivity import Sensitivity
from analysis.findings.replication import Replication
from analysis.stats.result import Result
from analysis.stats.verdicts import Judgement
from stimuli.plan.ids import TestId


@dataclass(frozen=True)
class Rejudged:
    """A verdict, and what it becomes with the excluded participants put back."""

    hypothesis: str  # its name; empty for a published effect
    id: TestId
    before: Judgement
    after: Judgement

    @property
    def changed(self) -> bool:
        return self.before.verdict != self.after.verdict


def rejudged(
    hypotheses: Mapping[str, Judged], effects: Mapping[TestId, Replication], wider: Sensitivity
) -> list[Rejudged]:
    """Those that could be tested. There are none if nobody can be put back."""
    pairs = [
        *(
            Rejudged(name, it.id, it.judgement, wider.hypotheses[name].judgement)
            for name, it in hypotheses.items()
        ),
        *(Rejudged("", id, it.judgement, wider.replication[id].judgement) for id, it in effects.items()),
    ]
    return [pair for pair in pairs if wider.restored and isinstance(pair.before.test, Result)]


def caveats_on_verdicts(
    hypotheses: Mapping[str, Judged], pairs: Sequence[Rejudged], deviations: Sequence[Deviation]
) -> Iterator[Caveat]:
    if hypotheses and any(each.may_follow_the_data for each in deviations):
        yield Caveat("late_plan", tuple(dict.fromkeys(each.id for each in hypotheses.values())))
    if changed := [pair for pair in pairs if pair.changed]:
        yield Caveat("exclusions", tuple(dict.fromkeys(pair.id for pair in changed)))
