"""The verdicts again, with the excluded participants put back."""

from dataclasses import dataclass, replace
from typing import Any

from analysis.findings.measures import Sample
from analysis.findings.plan.exclusions import may_return
from analysis.findings.plan.hypotheses import Judged, judge_hypotheses
from analysis.findings.replication import Replication, replicate
from stimuli.plan.file import Plan
from stimuli.plan.ids import TestId


@dataclass(frozen=True)
class Sensitivity:
    restored: dict[str, int]  # the people put back, by their exclusion
    hypotheses: dict[str, Judged]
    replication: dict[TestId, Replication]

    def as_json(self) -> dict[str, Any]:
        return {
            "restored": self.restored,
            "hypotheses": {name: judged.as_json() for name, judged in self.hypotheses.items()},
            "replication": {id: effect.as_json() for id, effect in self.replication.items()},
        }


def without_exclusions(sample: Sample, plan: Plan | None) -> Sensitivity:
    """Nobody comes back who did not finish, withdrew, returned the study, was erased or is under age."""
    people, back = sample.dataset.participants, may_return(sample.dataset)
    everyone = people.assign(exclusion=people["exclusion"].mask(back, ""))
    wider = Sample(replace(sample.dataset, participants=everyone), sample.coding)
    restored = people.loc[back, "exclusion"].value_counts().sort_index().to_dict()
    return Sensitivity(restored, judge_hypotheses(wider, plan), replicate(wider))
