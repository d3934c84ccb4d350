"""Decides whether a claimed effect was found, reversed or absent, or that the data leave it undecided."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any, Literal, NamedTuple

from analysis.stats.means import effective_n
from analysis.stats.power import share_below
from analysis.stats.result import Key, Outcome, Result, holm_adjusted
from stimuli.plan.file import Direction

Verdict = Literal["found", "reversed", "absent", "undecided"]


class Claim(NamedTuple):
    test: Outcome  # a t test with a d, and with its basis
    direction: Direction
    bound: float  # the smallest d that would matter
    one_sided: bool


@dataclass(frozen=True)
class Judgement:
    """A claim's three tests. Every p is None where its t test was not computable."""

    test: Outcome
    direction: Direction
    bound: float
    verdict: Verdict = "undecided"
    below_bound: bool = False  # an effect can be found, and yet be smaller than the bound
    welch_disagrees: bool = False  # it was found or reversed, but not with Welch's version of each test
    recounted: Mapping[str, Verdict] = field(default_factory=dict)  # other verdicts, by the way of counting
    family_size: int = 0
    p: float | None = None
    p_holm: float | None = None
    p_two_sided_holm: float | None = None
    p_smaller: float | None = None
    p_smaller_holm: float | None = None

    @property
    def contrary(self) -> bool:
        """Whether the estimate goes against the claim, significantly or not."""
        return isinstance(self.test, Result) and _toward(self.direction, self.test.statistic) < 0

    def as_json(self) -> dict[str, Any]:
        names = ("direction", "p", "p_holm", "p_two_sided_holm", "p_smaller", "p_smaller_holm", "below_bound")
        found = {name: getattr(self, name) for name in (*names, "welch_disagrees", "verdict")}
        found |= {"recounted": dict(self.recounted)} if self.recounted else {}
        if isinstance(self.test, Result) and self.test.effect:
            return {"d": self.test.effect.value} | found
        return {"d": None} | found | {"not_computable": str(self.test)}


def judge(family: Mapping[Key, Claim], alpha: float) -> dict[Key, Judgement]:
    """Each of the three tests is adjusted by Holm's method over the computable claims."""
    unpooled = _judge(
        {key: claim._replace(test=_unpooled(claim.test)) for key, claim in family.items()}, alpha
    )
    return {
        key: replace(
            each,
            welch_disagrees=each.verdict in ("found", "reversed") and each.verdict != unpooled[key].verdict,
        )
        for key, each in _judge(family, alpha).items()
    }


def _unpooled(test: Outcome) -> Outcome:
    if isinstance(test, Result) and isinstance(test.welch, Result):
        return replace(test, statistic=test.welch.statistic, p=test.welch.p)
    return test


def _judge(family: Mapping[Key, Claim], alpha: float) -> dict[Key, Judgement]:
    results = {key: claim.test for key, claim in family.items() if isinstance(claim.test, Result)}
    p = {key: _p_as_claimed(family[key], result) for key, result in results.items()}
    p_smaller = {key: _p_smaller(family[key], result) for key, result in results.items()}
    holm, smaller = holm_adjusted(p), holm_adjusted(p_smaller)
    two_sided = holm_adjusted({key: result.p for key, result in results.items()})

    def verdict(key: Key) -> Verdict:
        as_claimed = _toward(family[key].direction, results[key].statistic) > 0
        if as_claimed and holm[key] < alpha:
            return "found"
        if not as_claimed and two_sided[key] < alpha:
            return "reversed"
        return "absent" if smaller[key] < alpha else "undecided"

    def judgement(key: Key, claim: Claim) -> Judgement:
        if key not in results:
            return Judgement(claim.test, claim.direction, claim.bound)
        return Judgement(
            claim.test,
            claim.direction,
            claim.bound,
            verdict(key),
            below_bound=smaller[key] < alpha,
            family_size=len(results),
            p=p[key],
            p_holm=holm[key],
            p_two_sided_holm=two_sided[key],
            p_smaller=p_smaller[key],
            p_smaller_holm=smaller[key],
        )

    return {key: judgement(key, claim) for key, claim in family.items()}


def _toward(direction: Direction, value: float) -> float:
    """The value with a positive sign where it goes the way that is claimed."""
    return {"positive": value, "negative": -value, "either": abs(value)}[direction]


def _p_as_claimed(claim: Claim, result: Result) -> float:
    if not claim.one_sided:
        return result.p
    return result.p / 2 if _toward(claim.direction, result.statistic) > 0 else 1 - result.p / 2


def _p_smaller(claim: Claim, result: Result) -> float:
    """Tests that d is at least the bound. For `either`, it is the larger p of the two one-sided tests."""
    assert result.effect and result.basis
    sizes = [result.n] if result.basis.model == "one_sample" else list(result.basis.sizes.values())
    # Like d's interval, this rests on the pooled t, also where the test itself is Welch's.
    root_n, df = sqrt(effective_n(sizes)), sum(sizes) - len(sizes)
    return float(
        share_below(_toward(claim.direction, result.effect.value) * root_n, df, claim.bound * root_n)
    )
