"""The one shape of every test's result."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, Self, TypeVar

import numpy as np

from stimuli.plan.ids import TestId

ALPHA = 0.05


class NotComputable(Exception):
    """The data cannot support a test. The message completes "not computable, because ..."."""


@dataclass(frozen=True)
class Estimate:
    """A quantity with its 95% confidence interval."""

    name: str
    value: float
    low: float
    high: float

    @property
    def known(self) -> bool:
        """False where the data give a value but no interval."""
        return not np.isnan(self.low)

    def within(self, lowest: float, highest: float) -> Self:
        """Without the limits that the quantity cannot reach. The interval covers the truth as often."""
        low, high = np.clip([self.low, self.high], min(lowest, self.value), max(highest, self.value)).tolist()
        return replace(self, low=low, high=high)


@dataclass(frozen=True)
class Basis:
    """Who and what a test used. The report's sentences are made from this.

    `sizes` counts the participants by group, and adds up to the result's n. `left_out` has the groups
    that were asked for but not compared, each with a reason that completes "because ...".
    """

    model: str
    sizes: Mapping[str, int]
    left_out: Mapping[str, str]

    @property
    def compared(self) -> list[str]:
        return [name for name in self.sizes if name not in self.left_out]


@dataclass(frozen=True)
class Result:
    """A two-sided test. `effect` is its effect size, and `estimate` the effect in the measure's own units."""

    distribution: Literal["t", "F", "chi2", "z"]
    statistic: float
    df: tuple[float, ...]  # empty for z
    p: float
    n: int
    effect: Estimate | None = None
    estimate: Estimate | None = None
    p_holm: float | None = None
    family_size: int | None = None
    p_monte_carlo: float | None = None
    welch: "Outcome | None" = None
    bf10: float | None = None  # the Bayes factor for an effect over none
    singular: tuple[str, ...] | None = None  # a mixed model's random terms that were fitted at a boundary
    basis: Basis | None = None

    @property
    def deciding_p(self) -> float:
        """The p value that the wording follows."""
        return next(p for p in (self.p_holm, self.p_monte_carlo, self.p) if p is not None)

    @property
    def significant(self) -> bool:
        return self.deciding_p < ALPHA

    @property
    def welch_disagrees(self) -> bool:
        return isinstance(self.welch, Result) and self.welch.significant != self.significant


Outcome = Result | NotComputable
Tests = dict[TestId, Outcome]
Key = TypeVar("Key", bound=str)


def in_block(tests: Tests, block: str) -> Tests:
    return {id.at(block): outcome for id, outcome in tests.items()}


def attempt(test: Callable[..., Result], *data: Any) -> Outcome:
    try:
        return test(*data)
    except NotComputable as reason:
        return reason.with_traceback(None)


def direction(outcome: Outcome | None) -> int:
    """1 or -1, the sign of a significant result; otherwise 0."""
    if not (isinstance(outcome, Result) and outcome.significant):
        return 0
    return 1 if outcome.statistic > 0 else -1


def holm(family: Mapping[Key, Outcome], unseen: int = 0) -> dict[Key, Outcome]:
    """Adjust the computable tests of a family for one another, and their Welch versions likewise.

    `unseen` further members count as if their p were 1, so no p comes out lower than it would with them.
    """
    results = {id: outcome for id, outcome in family.items() if isinstance(outcome, Result)}
    if not results:
        return dict(family)
    adjusted = holm_adjusted({id: result.p for id, result in results.items()}, unseen)
    welch = holm({id: result.welch for id, result in results.items() if result.welch}, unseen)
    return dict(family) | {
        id: replace(results[id], p_holm=p, family_size=len(results) + unseen, welch=welch.get(id))
        for id, p in adjusted.items()
    }


def holm_adjusted(p: Mapping[Key, float], unseen: int = 0) -> dict[Key, float]:
    # statsmodels' multipletests runs the garbage collector on each call, which is slow.
    ascending = sorted(p, key=lambda id: p[id])
    adjusted = np.maximum.accumulate([p[id] * (len(p) + unseen - rank) for rank, id in enumerate(ascending)])
    return dict(zip(ascending, adjusted.clip(max=1).tolist(), strict=True))


def as_json(outcome: Outcome) -> dict[str, Any]:
    if isinstance(outcome, NotComputable):
        return {"statistic": None, "df": None, "p": None, "not_computable": str(outcome)}
    fields = asdict(replace(outcome, welch=None))
    for key, estimate in (("effect", outcome.effect), ("estimate", outcome.estimate)):
        if estimate and not estimate.known:
            fields[key] |= {"low": None, "high": None}
    df = [int(value) if value == int(value) else value for value in outcome.df]
    fields["df"] = df[0] if len(df) == 1 else df or None
    fields["welch"] = as_json(outcome.welch) if outcome.welch else None
    return {key: value for key, value in fields.items() if value is not None}
