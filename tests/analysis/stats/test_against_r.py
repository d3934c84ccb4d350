"""Expected values come from R 4.2. In the calls, y <- c(a, b, c) and g is its group.

ncp(f) stands for the two roots, by uniroot, of f(x) = .975 and f(x) = .025.
"""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from analysis.stats import linear, means
from analysis.stats.counts import chi_square
from analysis.stats.intervals import eta_squared, proportion
from analysis.stats.result import NotComputable, attempt, holm

A, B, C = (
    np.array([24, 27, 31, 22, 25, 29, 26]),
    np.array([20, 26, 15, 23, 28]),
    np.array([12, 19, 25, 9, 17, 21]),
)
Y = pd.Series(np.concatenate([A, B, C]))
G = pd.Series(np.repeat([1, 2, 3], [7, 5, 6]))
S = pd.Series([1, 1, 1, 2, 2, 2, 2, 1, 1, 2, 2, 2, 1, 1, 1, 1, 2, 2])


def numbers(result):
    return approx((result.statistic, *result.df, result.p), rel=1e-5)


def interval(estimate):
    return approx((estimate.value, estimate.low, estimate.high), rel=1e-5)


def test_students_t():
    result = means.student({"a": A, "b": B})
    # t.test(a, b, var.equal = TRUE)
    assert numbers(result) == (1.6557809, 10, 0.1287647)
    assert interval(result.estimate) == (3.8857143, -1.3431847, 9.1146133)
    # c(t, ncp(\(x) pt(t, 10, x))) * sqrt(1/7 + 1/5)
    assert interval(result.effect) == (0.969526, -0.273372, 2.170302)


def test_welchs_t():
    result = means.welch({"a": A, "b": B})
    # t.test(a, b)
    assert numbers(result) == (1.5148405, 6.0069011, 0.1805332)
    assert interval(result.estimate) == (3.8857143, -2.3891070, 10.1605355)


def test_one_sample_t():
    result = means.one_sample({"a": A}, 25)
    # t.test(a, mu = 25)
    assert numbers(result) == (1.1191860, 6, 0.3058541)
    # c(t, ncp(\(x) pt(t, 6, x))) / sqrt(7)
    assert interval(result.effect) == (0.4230125, -0.3693986, 1.1843147)


def test_anova_leaves_out_an_empty_group():
    result = means.anova({"a": A, "none": np.array([]), "b": B, "c": C})
    # oneway.test(y ~ g, var.equal = TRUE)
    assert numbers(result) == (6.05102318, 2, 15, 0.01183502)
    # oneway.test(y ~ g)
    assert numbers(result.welch) == (5.76920531, 2, 8.01213535, 0.02805478)
    # summary(lm(y ~ g))$r.squared; l <- ncp(\(x) pf(F, 2, 15, x)); l / (l + 18)
    assert interval(result.effect) == (0.44653626, 0.03162394, 0.63934802)


def test_holm_counts_only_the_computable_tests():
    pairs = {"ab": (A, B), "ac": (A, C), "bc": (B, C), "lone": (A, B[:1])}
    *results, lone = holm(
        {id: attempt(means.student, {"x": x, "y": y}) for id, (x, y) in pairs.items()}
    ).values()
    # p.adjust() of the three p values of t.test(var.equal = TRUE), and of t.test()
    assert [result.p_holm for result in results] == approx([0.25752949, 0.01254987, 0.25752949])
    assert [result.welch.p_holm for result in results] == approx([0.29907082, 0.03144104, 0.29907082])
    assert str(lone) == "the y group has fewer than two participants with data"


def test_interaction():
    # anova(lm(y ~ g * s))
    assert numbers(linear.interaction(Y, G, S)) == (0.3211764, 2, 12, 0.7313412)
    # s[g == 2] <- 2; anova(lm(y ~ g * s))
    with_empty_cell = linear.interaction(Y, G, S.mask(G == 2, 2))
    assert numbers(with_empty_cell) == (0.6448582, 1, 13, 0.4363935)
    # The difference between the estimates of t.test(y ~ s) at g == 1 and g == 3, with Satterthwaite's df
    assert (with_empty_cell.welch.statistic, *with_empty_cell.welch.df) == approx((0.9097744, 1, 6.5554011))


def test_adjusting_for_a_stratum():
    # anova(lm(y ~ s + g))
    assert numbers(linear.adjusted(Y, G, S)) == (5.45455143, 2, 14, 0.01771698)
    # m <- lm(y ~ I(g == 1) + s, subset = g != 2); confint(m)
    pair = linear.adjusted_pair(Y[G != 2], G[G != 2] == 1, S[G != 2])
    assert interval(pair.estimate) == (9.078125, 2.98145108, 15.17479892)
    assert pair.p == approx(0.00777675)


def test_chi_square_leaves_out_empty_rows_and_columns():
    result = chi_square(pd.DataFrame([[20, 10, 0], [12, 18, 0], [0, 0, 0], [8, 25, 0]]))
    # chisq.test(rbind(c(20, 10), c(12, 18), c(8, 25)))
    assert numbers(result) == (11.702367067, 2, 0.002876493)
    # sqrt(c(X2, ncp(\(x) pchisq(X2, 2, x))) / 93)
    assert interval(result.effect) == (0.354727929, 0.126214043, 0.545719828)
    assert result.p_monte_carlo is None


def test_intervals_of_groups_that_are_nearly_alike():
    # effectsize::cramers_v(rbind(c(20, 20), c(21, 19), c(22, 20)), adjust = FALSE, alternative = "two.sided")
    assert interval(chi_square(pd.DataFrame([[20, 20], [21, 19], [22, 20]])).effect) == (
        0.0229325,
        0,
        0.0623492,
    )
    # l <- ncp(\(x) pf(0.06, 2, 162, x)); l / (l + 165)
    assert eta_squared(0.06, 2, 162).high == approx(0.0104512199)
    assert not means.anova({"a": A, "b": A}).effect.known


def test_small_counts_are_decided_by_a_seeded_simulation():
    table = pd.DataFrame([[5, 1], [1, 4]])
    result = chi_square(table)
    # chisq.test(m, correct = FALSE); sum(dhyper(c(0, 1, 5, 6), 6, 5, 6) * c(1, 1, 0.5, 1))
    assert result.p == approx(0.03568233)
    assert result.p_monte_carlo == approx(22 / 462, abs=0.003)
    assert result.deciding_p == result.p_monte_carlo
    assert chi_square(table) == result


def test_wilson_interval():
    # prop.test(18, 55, correct = FALSE)
    assert interval(proportion(18, 55)) == (18 / 55, 0.2181307, 0.4589678)


@pytest.mark.parametrize("test", [means.student, means.welch, means.anova])
def test_rounding_error_is_not_variance(test):
    with pytest.raises(NotComputable, match="do not vary"):
        test({"a": np.array([0.1 + 0.2, 0.3, 0.3]), "b": np.array([0.7, 0.7, 0.7])})
