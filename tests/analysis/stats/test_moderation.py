import numpy as np
import pytest

from analysis.stats.moderation import common_slope, has_slope, slopes_differ

# In R, x and y are the groups' values one after another, and g <- rep(c("a", "b", "c"), c(6, 7, 5)).
GROUPS = {
    "a": (np.array([0, 1, 1, 2, 3, 3.0]), np.array([48, 52, 44, 56, 50, 60.0])),
    "b": (np.array([0, 0, 1, 2, 2, 3, 3.0]), np.array([40, 58, 62, 70, 88, 96, 78.0])),
    "c": (np.array([0, 1, 2, 2, 3.0]), np.array([70, 64, 72, 60, 66.0])),
}


def test_the_common_slope_is_rs():
    # m <- lm(y ~ g + x); se <- sqrt(sandwich::vcovHC(m, "HC3")["x", "x"]); t <- coef(m)["x"] / se
    # c(coef(m)["x"], t, 2 * pt(-abs(t), 14), coef(m)["x"] - qt(0.975, 14) * se)
    found = common_slope(GROUPS)
    assert found.df == (14,)
    assert (found.estimate.value, found.statistic, found.p, found.estimate.low) == pytest.approx(
        (6.42722603, 2.04259285, 0.0603951049, -0.321563284), rel=1e-6
    )


def test_the_interaction_is_rs():
    # car::linearHypothesis(lm(y ~ g * x), c("gb:x", "gc:x"), white.adjust = "hc3")
    found = slopes_differ(GROUPS)
    assert found.df == (2, 12)
    assert (found.statistic, found.p) == pytest.approx((3.80535349, 0.0524962127), rel=1e-6)


@pytest.mark.parametrize(
    ("scores", "fits"),
    [([0, 0, 0, 1, 1], True), ([0, 0, 0, 0, 1], False), ([0, 1, 2, 3], False), ([], False)],
)
def test_a_slope_never_hangs_on_one_person(scores, fits):
    assert has_slope(np.array(scores)) == fits
