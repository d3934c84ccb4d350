"""How often the tests of a moderator reject a true null, where the conditions differ in mean and spread."""

import numpy as np
from scipy.special import expit

from analysis.stats.moderation import common_slope, slopes_differ
from tests.benchmarks.calibration import show

STUDIES = 4000
SIZES = ((20, 20, 20), (55, 55, 55), (30, 60, 90), (90, 60, 30))
# The mean and SD of skill in each condition, in log odds.
SKILLS = ((0, 0.3), (0.5, 0.7), (1.5, 1.2))


def rejections(rng, sizes):
    """The score counts right answers to three questions, and has nothing to do with 50 trials' accuracy."""
    groups = {
        name: (rng.binomial(3, rng.beta(1, 1.5, n)), 2.0 * rng.binomial(50, expit(rng.normal(*skill, n))))
        for name, n, skill in zip("abc", sizes, SKILLS, strict=True)
    }
    return {"score_slope": common_slope(groups).significant, "moderation": slopes_differ(groups).significant}


def main():
    for sizes in SIZES:
        print(sizes, flush=True)
        rng = np.random.default_rng(sizes)
        show(rejections(rng, sizes) for _ in range(STUDIES))
