"""Power, d33 and the Bayes factor. Expected values come from R 4.2 and BayesFactor 0.9.12."""

import pytest
from pytest import approx

from analysis.stats.bayes import bayes_factor
from analysis.stats.power import d33, power_to_find, power_to_rule_out


@pytest.mark.parametrize(
    ("t", "sizes", "expected"),
    [
        # exp(ttest.tstat(t, n1, n2, rscale = sqrt(2) / 2)$bf)
        (4.38, [55, 55], 691.75068),
        (-0.4, [250, 250], 0.10741979),
        (1.78, [12, 90], 1.0664169),
        (0, [3, 2], 0.59201841),
        (2.1, [30], 1.3118441),
        (9, [400, 380], 2.5148219e15),
    ],
)
def test_the_bayes_factor(t, sizes, expected):
    assert bayes_factor(t, sizes) == approx(expected, rel=1e-5)


def test_overwhelming_evidence_stays_a_number():
    assert bayes_factor(200, [5000, 5000]) == approx(1e300)


def test_d33():
    # power.t.test(n = 55, power = 1/3, strict = TRUE, tol = 1e-10)
    assert d33(55) == approx(0.29410058)


def test_power_to_find():
    # power.t.test(n = 140, delta = .3, alternative = "one.sided")
    assert power_to_find(0.3, 140, 0.05, sides=1) == approx(0.80483288)
    # power.t.test(n = 140, delta = .3, sig.level = .025)
    assert power_to_find(0.3, 140, 0.025) == approx(0.60150018)
    # power.t.test(n = 40, delta = .5, sig.level = .025, type = "one.sample", alternative = "one.sided")
    assert power_to_find(0.5, 40, 0.025, sides=1, groups=1) == approx(0.86939791)


def test_power_to_rule_out():
    # pt(qt(.05, 278, .3 * sqrt(70)), 278)
    assert power_to_rule_out(0.3, 140, 0.05, sides=1) == approx(0.80605245)
    # 2 * pt(qt(.025, 278, .3 * sqrt(70)), 278) - 1
    assert power_to_rule_out(0.3, 140, 0.025) == approx(0.41722369)
    # pt(qt(.025, 39, .5 * sqrt(40)), 39)
    assert power_to_rule_out(0.5, 40, 0.025, sides=1, groups=1) == approx(0.87979496)
    assert power_to_rule_out(0.1, 10, 0.05) == 0
