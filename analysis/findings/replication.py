"""Whether the dissertation's effects of the hints on regret came back."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from analysis.dataset import published
from analysis.dataset.blocks import described_blocks
from analysis.dataset.dataset import Dataset
from analysis.findings.confirmatory import confirmatory_tests
from analysis.findings.measures import Sample
from analysis.stats.bayes import bayes_factor
from analysis.stats.intervals import cohens_d
from analysis.stats.power import d33
from analysis.stats.result import ALPHA, Estimate, Result
from analysis.stats.verdicts import Claim, Judgement, judge
from stimuli.plan.ids import TestId

PUBLISHED_PER_GROUP = published.ANALYSED // len(published.CONDITIONS)


@dataclass(frozen=True)
class Replication:
    """The judgement's bound is d33: the effect that the original had a one in three chance to detect."""

    original: Estimate
    judgement: Judgement

    @property
    def originally_significant(self) -> bool:
        """Only such an effect can be said to replicate."""
        return self.original.low > 0

    @property
    def d(self) -> Estimate | None:
        test = self.judgement.test
        return test.effect if isinstance(test, Result) else None

    @property
    def bf10(self) -> float | None:
        test = self.judgement.test
        if isinstance(test, Result) and test.basis:
            return bayes_factor(test.statistic, list(test.basis.sizes.values()))
        return None

    def as_json(self) -> dict[str, Any]:
        return {
            "original_d": self.original.value,
            "originally_significant": self.originally_significant,
            "d33": self.judgement.bound,
            "bf10": self.bf10,
            **self.judgement.as_json(),
        }


def replicate(sample: Sample) -> dict[TestId, Replication]:
    """One for each pair of the published conditions that this study has. They form one Holm family."""
    ids = [TestId("regret", *pair) for pair in combinations(published_conditions(sample.dataset), 2)]
    bound = d33(PUBLISHED_PER_GROUP)
    tests = confirmatory_tests(sample, ids)
    claims = {id: Claim(test, "positive", bound, one_sided=False) for id, test in tests.items()}
    return {id: Replication(original_d(id), judgement) for id, judgement in judge(claims, ALPHA).items()}


def original_d(id: TestId) -> Estimate:
    printed = published.TESTS[id]
    assert printed
    (df,), t = printed
    return cohens_d(t, df, PUBLISHED_PER_GROUP / 2)


def published_conditions(dataset: Dataset) -> list[str]:
    """By name, unless study.json shows a hint where there was none, or none where there was one."""
    if not dataset.as_published:
        return []
    hints = [
        (each["name"], described_blocks(design, each["name"])[0].hint)
        for design in dataset.designs
        for each in design.get("conditions", [])
        if "hint" in each or "blocks" in each
    ]
    unlike = {name for name, hint in hints if bool(hint.strip()) == (name == published.NO_HINT)}
    return [name for name in published.CONDITIONS if name in dataset.conditions and name not in unlike]
