"""Tests on means, with one value per participant."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy import special
from statsmodels.stats.oneway import anova_generic

from analysis.stats.intervals import cohens_d, eta_squared, t_interval
from analysis.stats.result import NotComputable, Result, attempt

Groups = Mapping[str, np.ndarray]


class Mean(NamedTuple):
    """An estimate with its squared standard error and degrees of freedom."""

    value: float
    variance: float
    df: float

    @classmethod
    def of(cls, values: np.ndarray) -> "Mean":
        return cls(values.mean(), _variance(values) / len(values), len(values) - 1)

    def minus(self, other: "Mean") -> "Mean":
        """The difference of two independent estimates, with Welch and Satterthwaite's degrees of freedom."""
        variance = self.variance + other.variance
        _require_variation(variance)
        df = variance**2 / (self.variance**2 / self.df + other.variance**2 / other.df)
        return Mean(self.value - other.value, variance, df)

    def against_zero(self, n: int, name: str = "difference") -> Result:
        _require_variation(self.variance)
        error = sqrt(self.variance)
        t = float(self.value / error)
        p = float(2 * special.stdtr(self.df, -abs(t)))
        return Result("t", t, (float(self.df),), p, n, estimate=t_interval(name, self.value, error, self.df))


def one_sample(groups: Groups, reference: float) -> Result:
    (values,) = require_two_each(groups)
    result = Mean.of(values - reference).against_zero(len(values))
    return replace(result, effect=cohens_d(result.statistic, len(values) - 1, len(values)))


def student(groups: Groups) -> Result:
    """The first group minus the second, with Welch's version beside it."""
    a, b = require_two_each(groups)
    n = len(a) + len(b)
    pooled = ((len(a) - 1) * _variance(a) + (len(b) - 1) * _variance(b)) / (n - 2)
    effective_n = len(a) * len(b) / n
    result = Mean(a.mean() - b.mean(), pooled / effective_n, n - 2).against_zero(n)
    return replace(
        result,
        effect=cohens_d(result.statistic, n - 2, effective_n),
        welch=Mean.of(a).minus(Mean.of(b)).against_zero(n),
    )


def welch(groups: Groups) -> Result:
    """Welch's t. Its effect size is the usual d, from the pooled standard deviation."""
    pooled = student(groups)
    assert isinstance(pooled.welch, Result)
    return replace(pooled.welch, effect=pooled.effect)


def anova(groups: Groups) -> Result:
    """One-way ANOVA on the groups that have members, with Welch's version beside it."""
    groups = {name: values for name, values in groups.items() if len(values)}
    require_two_groups([len(values) for values in groups.values()])
    means, variances, sizes = np.array([(x.mean(), _variance(x), len(x)) for x in groups.values()]).T
    _require_variation(variances.sum())
    test = anova_generic(means, variances, sizes, use_var="equal")
    n = int(sizes.sum())
    return replace(
        f_result(test.statistic, test.df_num, test.df_denom, n, "eta_squared"),
        welch=attempt(lambda: welch_anova([Mean.of(x) for x in require_two_each(groups)], n)),
    )


def welch_anova(estimates: Sequence[Mean], n: int) -> Result:
    """Whether independent estimates differ, each with its own variance."""
    if len(estimates) < 2:
        raise NotComputable("fewer than two conditions have an estimate")
    values, variances, df = np.array(estimates, dtype=float).T
    if not variances.all():
        raise NotComputable("the values do not vary within one of the groups")
    test = anova_generic(values, variances * (df + 1), df + 1, use_var="unequal")
    return f_result(test.statistic, test.df_num, test.df_denom, n, "partial_eta_squared")


def f_result(f: float, df1: float, df2: float, n: int, effect: str) -> Result:
    f, df1, df2 = max(float(f), 0.0), float(df1), float(df2)
    return Result("F", f, (df1, df2), float(special.fdtrc(df1, df2, f)), n, eta_squared(f, df1, df2, effect))


def require_two_each(groups: Groups) -> list[np.ndarray]:
    for name, values in groups.items():
        if len(values) < 2:
            raise NotComputable(f"the {name} group has fewer than two participants with data")
    return list(groups.values())


def require_two_groups(sizes: Sequence[int]) -> None:
    if sum(size >= 2 for size in sizes) < 2:
        raise NotComputable("fewer than two groups have at least two participants with data")


def is_constant(values: np.ndarray) -> bool:
    """True also where the values differ only by rounding error, which must not pass for variance."""
    return bool(np.ptp(values) <= 1e-10 * max(1, np.abs(values).max()))


def _variance(values: np.ndarray) -> float:
    return 0.0 if is_constant(values) else values.var(ddof=1)


def _require_variation(variance: float) -> None:
    if variance == 0:
        raise NotComputable("the values do not vary within groups")
