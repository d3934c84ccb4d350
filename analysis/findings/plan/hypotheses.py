"""The plan's hypotheses: their verdicts, and their power at the planned size."""

from dataclasses import dataclass, replace
from typing import Any

from analysis.findings.confirmatory import ON_CHOICES, confirmatory_tests
from analysis.findings.measures import Sample
from analysis.findings.plan.fit import planned_ids
from analysis.stats.power import power_to_find, power_to_rule_out
from analysis.stats.result import Tests
from analysis.stats.verdicts import Claim, Judgement, judge
from stimuli.plan.file import Hypothesis, Plan
from stimuli.plan.ids import TestId


@dataclass(frozen=True)
class Judged:
    hypothesis: Hypothesis
    id: TestId
    judgement: Judgement

    def as_json(self) -> dict[str, Any]:
        return {"test": self.id, "smallest_d": self.hypothesis.smallest_d, **self.judgement.as_json()}


@dataclass(frozen=True)
class Power:
    """The chances to find an effect of `smallest_d`, and to rule it out when there is none.

    They hold whatever becomes of the other hypotheses: `alpha` is the strictest level that Holm can ask.
    """

    to_find: float
    to_rule_out: float
    alpha: float


def judge_hypotheses(sample: Sample, plan: Plan | None) -> dict[str, Judged]:
    """By name. They form one Holm family."""
    if not plan:
        return {}
    ids = planned_ids(plan, sample.dataset)
    tests = confirmatory_tests(sample, ids.values())
    on_choices = [id for id in ids.values() if id.family in ON_CHOICES]

    def judged(tests: Tests) -> dict[str, Judgement]:
        claims = {
            each.name: Claim(tests[ids[each.name]], each.direction, each.smallest_d, each.sides == 1)
            for each in plan.hypotheses
        }
        return judge(claims, plan.alpha)

    own = judged(tests)
    others = {way: judged(tests | confirmatory_tests(it, on_choices)) for way, it in sample.recounted.items()}

    def with_recounts(name: str) -> Judgement:
        verdicts = {way: each[name].verdict for way, each in others.items()}
        return replace(own[name], recounted={w: v for w, v in verdicts.items() if v != own[name].verdict})

    return {each.name: Judged(each, ids[each.name], with_recounts(each.name)) for each in plan.hypotheses}


def planned_power(plan: Plan) -> dict[str, Power]:
    """By name. Empty if the plan gives no `per_group`."""

    def power(hypothesis: Hypothesis, n: int) -> Power:
        alpha = plan.alpha / len(plan.hypotheses)
        test = (hypothesis.smallest_d, n, alpha, hypothesis.sides, hypothesis.groups)
        return Power(float(power_to_find(*test)), float(power_to_rule_out(*test)), alpha)

    return {each.name: power(each, plan.per_group) for each in plan.hypotheses} if plan.per_group else {}
