"""Expected values come from R 4.2."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from analysis.stats.result import NotComputable
from analysis.stats.within import within_slope

ROW = np.arange(48)
PERSON, PLACE = divmod(ROW, 8)
TRIALS = pd.DataFrame(
    {
        "participant": PERSON,
        "trial": PLACE + 1,
        "cue": (PLACE * (1 + 2 * PERSON) + PERSON) % 8,
        "y": ROW**2 % 11 + (PLACE + 1) / 2,
    }
)


def slope(trials, *controls):
    return within_slope(trials, "y", "trial", controls, "tied")


def test_without_controls_it_is_the_t_test_on_each_persons_slope():
    result = slope(TRIALS)
    # t.test(sapply(split(d, d$participant), \(e) coef(lm(y ~ trial, e))[2]))
    assert (result.statistic, *result.df, result.p) == approx((3.558885, 5, 0.01623374))
    assert (result.estimate.low, result.estimate.high) == approx((0.1597878311, 0.9910058197))


def test_with_an_intercept_for_each_cue():
    result = slope(TRIALS, "cue")
    # m <- lm(y ~ trial + participant + cue); x <- resid(lm(trial ~ participant + cue))
    assert result.estimate.value == approx(0.6285310734)
    # w <- tapply(x^2, participant, sum) / sum(x^2); s <- tapply(x * resid(m), participant, sum) / sum(x^2)
    # sqrt(sum(s^2 / (1 - w)) * 42 / 35); 1 / sum(w^2) - 1
    assert (result.estimate.value / result.statistic, *result.df) == approx((0.1693880932, 4.7195801))


@pytest.mark.parametrize("seed", range(5))
def test_no_level_of_a_person_or_a_cue_changes_it(seed):
    rng = np.random.default_rng(seed)
    some = TRIALS.sample(40, random_state=rng)
    person, cue = rng.normal(0, 1000, (2, 8))
    shifted = some.assign(y=some["y"] + person[some["participant"]] + cue[some["cue"]])
    assert slope(shifted, "cue").statistic == approx(slope(some, "cue").statistic, rel=1e-5)


@pytest.mark.parametrize(
    ("trials", "reason"),
    [
        (TRIALS[:32], "fewer than 5 participants"),
        (TRIALS.assign(y=np.nan), "fewer than 5 participants"),
        (TRIALS.assign(cue=PLACE), "tied"),
        (TRIALS.assign(y=PERSON), "do not vary"),
    ],
)
def test_what_it_cannot_estimate(trials, reason):
    with pytest.raises(NotComputable, match=reason):
        slope(trials, "cue")
