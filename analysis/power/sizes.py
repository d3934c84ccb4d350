"""The smallest groups that reach the wanted power, and how many to recruit for them."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from analysis.power.curves import MAX_PER_GROUP, HolmCurves
from analysis.power.effects import Effects, comparison_id
from analysis.stats.power import power_to_find
from analysis.stats.result import ALPHA, Estimate
from stimuli.errors import InputError

Curve = Callable[[ArrayLike], np.ndarray]


@dataclass(frozen=True)
class Size:
    """`per_group` and `recruit` are None if the effect is too small for any study."""

    curve: Curve  # power, given the number analysed per group
    per_group: int | None
    recruit: int | None  # over all conditions, before exclusions


@dataclass(frozen=True)
class Comparison:
    id: str
    label: str
    pair: tuple[str, ...]  # its conditions; fewer than two in a test against chance
    d: Estimate
    alone: Size
    holm: Size
    sides: int = 2
    # For a chosen d: the sizes that rule it out when there is no effect.
    rule_out: Size | None = None
    rule_out_holm: Size | None = None


@dataclass(frozen=True)
class Plan:
    effects: Effects
    power: float
    alpha: float
    exclusion_rate: float
    comparisons: list[Comparison]

    @classmethod
    def of(cls, effects: Effects, power: float, alpha: float, exclusion_rate: float | None) -> Self:
        """Without comparisons as yet. The exclusion rate defaults to that of the effects' source."""
        rate = effects.exclusion_rate if exclusion_rate is None else exclusion_rate
        if not 0 < alpha < power < 1:
            raise InputError(
                f"Alpha is {alpha} and power is {power}. Give proportions, with alpha below power."
            )
        if not 0 <= rate < 1:
            raise InputError(f"The exclusion rate is {rate}. Give a proportion below 1, such as 0.1.")
        return cls(effects, power, alpha, rate, [])

    def size(self, curve: Curve) -> Size:
        n = bisect_left(range(MAX_PER_GROUP + 1), self.power, lo=2, key=lambda n: float(curve(n)))
        if n > MAX_PER_GROUP:
            return Size(curve, None, None)
        return Size(
            curve, n, len(self.effects.conditions) * math.ceil(round(n / (1 - self.exclusion_rate), 6))
        )

    @property
    def chosen(self) -> bool:
        """Whether the effects were chosen, not estimated."""
        return any(comparison.rule_out for comparison in self.comparisons)

    @property
    def sidedness(self) -> str:
        return (
            "- or ".join(("one", "two")[n - 1] for n in sorted({c.sides for c in self.comparisons}))
            + "-sided"
        )

    @property
    def deciding_sizes(self) -> list[Size]:
        """Those after Holm's correction, which the report's conclusions follow."""
        return [size for each in self.comparisons for size in (each.holm, each.rule_out_holm) if size]

    @property
    def curve_end(self) -> int:
        """A group size a little past the last curve's crossing."""
        sizes = [size.per_group or 0 for size in self.deciding_sizes]
        return math.ceil(1.3 * max(*sizes, self.effects.per_group, 10))


def plan_study(
    effects: Effects, power: float = 0.8, alpha: float = ALPHA, exclusion_rate: float | None = None
) -> Plan:
    """Size each pairwise test of regret. The exclusion rate defaults to that of the effects' source."""
    plan = Plan.of(effects, power, alpha, exclusion_rate)
    positions = [(effects.conditions.index(a), effects.conditions.index(b)) for a, b in effects.pairs]
    curves = HolmCurves(np.array([d.value for d in effects.d.values()]), positions, alpha)
    comparisons = []
    for index, (pair, d) in enumerate(effects.d.items()):
        alone, holm = partial(power_to_find, d.value, alpha=alpha), partial(curves.power, index)
        comparisons.append(
            Comparison(comparison_id(pair), " vs ".join(pair), pair, d, plan.size(alone), plan.size(holm))
        )
    return replace(plan, comparisons=comparisons)
