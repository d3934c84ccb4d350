"""Tests on means, with one value per participant."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from scipy import stats
from statsmodels.stats.oneway import anova_generic
from statsmodels.stats.weightstats import CompareMeans, DescrStatsW

from analysis.stats.intervals import cohens_d, eta_squared, t_interval
from analysis.stats.result import ALPHA, Estimate, NotComputable, Result, attempt

Groups = Mapping[str, np.ndarray]

NO_VARIATION = "the values do not vary within groups"


class Coefficient(NamedTuple):
    """A model's estimate, with its squared standard error and degrees of freedom."""

    value: float
    variance: float
    df: float

    def against_zero(self, n: int, name: str = "difference") -> Result:
        if self.variance == 0:
            raise NotComputable(NO_VARIATION)
        error = sqrt(self.variance)
        t = float(self.value / error)
        p = float(2 * stats.t.sf(abs(t), self.df))
        return Result("t", t, (float(self.df),), p, n, estimate=t_interval(name, self.value, error, self.df))


def mean(name: str, values: np.ndarray) -> Estimate:
    """With a t interval, unless the values do not vary."""
    limits = (nan, nan) if is_constant(values) else DescrStatsW(values).tconfint_mean(ALPHA)
    return Estimate(name, float(values.mean()), *map(float, limits))


def one_sample(groups: Groups, reference: float) -> Result:
    (values,) = _varied(require_two_each(groups))
    t, p, df = map(float, DescrStatsW(values).ttest_mean(reference))
    n = len(values)
    return Result("t", t, (df,), p, n, cohens_d(t, df, n), mean("difference", values - reference))


def student(groups: Groups) -> Result:
    """The first group minus the second, with Welch's version beside it."""
    a, b = _varied(require_two_each(groups))
    result = _two_sample(a, b, "pooled")
    effect = cohens_d(result.statistic, result.df[0], effective_n([len(a), len(b)]))
    return replace(result, effect=effect, welch=_two_sample(a, b, "unequal"))


def welch(groups: Groups) -> Result:
    """Welch's t. Its effect size is the usual d, from the pooled standard deviation."""
    pooled = student(groups)
    assert isinstance(pooled.welch, Result)
    return replace(pooled.welch, effect=pooled.effect)


def welch_difference(a: np.ndarray, b: np.ndarray) -> Coefficient:
    pair = CompareMeans.from_data(*_varied([a, b]))
    return Coefficient(a.mean() - b.mean(), pair.std_meandiff_separatevar**2, pair.dof_satt())


def anova(groups: Groups) -> Result:
    """One-way ANOVA on the groups that have members, with Welch's version beside it."""
    groups = {name: values for name, values in groups.items() if len(values)}
    sizes = [len(values) for values in groups.values()]
    require_two_groups(sizes)
    test, n = stats.f_oneway(*_varied(list(groups.values()))), sum(sizes)

    result = f_result(test.statistic, len(sizes) - 1, n - len(sizes), n, "eta_squared")
    return replace(result, welch=attempt(welch_oneway, groups))


def welch_oneway(groups: Groups) -> Result:
    """Welch's one-way ANOVA on the groups that have members."""
    each = require_two_each({name: values for name, values in groups.items() if len(values)})
    estimates = [Coefficient(x.mean(), 0 if is_constant(x) else stats.sem(x) ** 2, len(x) - 1) for x in each]
    return welch_anova(estimates, sum(map(len, each)))


def welch_anova(estimates: Sequence[Coefficient], n: int) -> Result:
    """Whether independent estimates differ, each with its own variance.

    It has no effect size: Welch's degrees of freedom are not the error's, and would inflate η².
    """
    if len(estimates) < 2:
        raise NotComputable("fewer than two conditions have an estimate")
    values, variances, df = np.array(estimates, dtype=float).T
    if not variances.all():
        raise NotComputable("the values do not vary within one of the groups")
    test = anova_generic(values, variances * (df + 1), df + 1, use_var="unequal")
    return f_result(test.statistic, test.df_num, test.df_denom, n)


def f_result(f: float, df1: float, df2: float, n: int, effect: str | None = None) -> Result:
    # Equal means can leave a rounding error below zero.
    f, df1, df2 = max(float(f), 0.0), float(df1), float(df2)
    size = eta_squared(f, df1, df2, effect) if effect else None
    return Result("F", f, (df1, df2), float(stats.f.sf(f, df1, df2)), n, size)


def effective_n(sizes: Sequence[int]) -> float:
    """The n for which t = d √n, with one group or two."""
    return 1 / sum(1 / size for size in sizes)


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


def _varied(groups: list[np.ndarray]) -> list[np.ndarray]:
    if all(map(is_constant, groups)):
        raise NotComputable(NO_VARIATION)
    return groups


def _two_sample(a: np.ndarray, b: np.ndarray, variances: str) -> Result:
    pair = CompareMeans.from_data(a, b)
    t, p, df = map(float, pair.ttest_ind(usevar=variances))
    limits = map(float, pair.tconfint_diff(ALPHA, usevar=variances))
    difference = Estimate("difference", float(a.mean() - b.mean()), *limits)
    return Result("t", t, (df,), p, len(a) + len(b), estimate=difference)
