"""The smallest groups that reach the wanted power, and how many to recruit for them."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from analysis.power.curves import MAX_PER_GROUP, HolmCurves, t_power
from analysis.power.effects import Effects, Pair, comparison_id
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
    pair: Pair
    d: Estimate
    alone: Size
    holm: Size

    @property
    def id(self) -> str:
        return comparison_id(self.pair)


@dataclass(frozen=True)
class Plan:
    effects: Effects
    power: float
    alpha: float
    exclusion_rate: float
    comparisons: list[Comparison]

    @property
    def curve_end(self) -> int:
        """A group size a little past the last curve's crossing."""
        sizes = [comparison.holm.per_group or 0 for comparison in self.comparisons]
        return math.ceil(1.3 * max(*sizes, self.effects.per_group, 10))


def plan_study(
    effects: Effects, power: float = 0.8, alpha: float = ALPHA, exclusion_rate: float | None = None
) -> Plan:
    """Size each pairwise test of regret. The exclusion rate defaults to that of the effects' source."""
    rate = effects.exclusion_rate if exclusion_rate is None else exclusion_rate
    if not 0 < alpha < power < 1:
        raise InputError(f"Alpha is {alpha} and power is {power}. Give proportions, with alpha below power.")
    if not 0 <= rate < 1:
        raise InputError(f"The exclusion rate is {rate}. Give a proportion below 1, such as 0.1.")

    def size(curve: Curve) -> Size:
        n = bisect_left(range(MAX_PER_GROUP + 1), power, lo=2, key=lambda n: float(curve(n)))
        if n > MAX_PER_GROUP:
            return Size(curve, None, None)
        return Size(curve, n, len(effects.conditions) * math.ceil(round(n / (1 - rate), 6)))

    positions = [(effects.conditions.index(a), effects.conditions.index(b)) for a, b in effects.d]
    holm = HolmCurves(np.array([d.value for d in effects.d.values()]), positions, alpha)
    comparisons = [
        Comparison(pair, d, size(partial(t_power, d.value, alpha=alpha)), size(partial(holm.power, index)))
        for index, (pair, d) in enumerate(effects.d.items())
    ]
    return Plan(effects, power, alpha, rate, comparisons)
