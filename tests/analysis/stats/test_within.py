"""Expected values come from R 4.2 and sandwich 3.0, where `d` holds the trials, with factors for who and cue:

m <- lm(FORMULA, d); se <- sqrt(sandwich::vcovCL(m, ~participant, type = "HC1")[2, 2]); t <- coef(m)[2] / se
c(t, 2 * pt(-abs(t), 5), coef(m)[2] + c(0, -1, 1) * qt(.975, 5) * se)
"""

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
        "x": ROW % 3 == 0,
        "y": ROW**2 % 11 + (PLACE + 1) / 2,
    }
)
UNBALANCED = TRIALS[(ROW % 5 != 0) & (ROW < 44)]
FEW_CUES = UNBALANCED.assign(cue=UNBALANCED.index**2 % 7)
ONE_ORDER = UNBALANCED.assign(cue=UNBALANCED["trial"])


def slope(trials, *controls):
    return within_slope(trials, "y", "trial", controls, "tied")


@pytest.mark.parametrize(
    ("trials", "x", "controls", "expected"),
    [
        # y ~ trial + participant
        (TRIALS, "trial", [], (3.3239689, 0.02091692, 0.5753968, 0.1304153, 1.0203783)),
        # y ~ trial + participant + cue
        (TRIALS, "trial", ["cue"], (3.4477184, 0.01828254, 0.6285311, 0.1599050, 1.0971571)),
        (UNBALANCED, "trial", ["cue"], (3.8383512, 0.01214403, 0.5340857, 0.1764032, 0.8917682)),
        # y ~ x + participant + cue + factor(trial)
        (FEW_CUES, "x", ["cue", "trial"], (-0.086906, 0.9341193, -0.08498474, -2.598738, 2.428768)),
        (ONE_ORDER, "x", ["cue", "trial"], (-0.07275887, 0.9448189, -0.06265971, -2.2764366, 2.1511172)),
    ],
)
def test_it_equals_r(trials, x, controls, expected):
    result = within_slope(trials, "y", x, controls, "tied")
    found = result.estimate
    assert (result.statistic, result.p, found.value, found.low, found.high) == approx(expected, rel=1e-5)
    assert (result.df, result.n) == ((5,), 6)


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
        (TRIALS.assign(trial=np.where(PERSON, PLACE / 100, PLACE), cue=0), "too few participants"),
    ],
)
def test_what_it_cannot_estimate(trials, reason):
    with pytest.raises(NotComputable, match=reason):
        slope(trials, "cue")
