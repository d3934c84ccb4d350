"""The default Bayes factor for a t test (Rouder et al., 2009)."""

from collections.abc import Sequence
from math import exp, log, sqrt

import numpy as np
from scipy import special, stats

from analysis.stats.means import effective_n

SCALE = sqrt(2) / 2
LARGEST = 1e300  # JSON has no infinity


def bayes_factor(t: float, sizes: Sequence[int]) -> float:
    """For an effect over none, two-sided, with a Cauchy prior on d. `sizes` has one group or two."""
    df = sum(sizes) - len(sizes)
    # The Cauchy prior is a normal one whose variance g is inverse gamma. Summing over log g, in
    # logarithms, keeps large samples from overflowing.
    log_g, step = np.linspace(-15, 65, 2001, retstep=True)
    g = np.exp(log_g)
    likelihood = stats.t.logpdf(t, df, scale=np.sqrt(1 + effective_n(sizes) * g))
    prior = stats.invgamma.logpdf(g, 1 / 2, scale=SCALE**2 / 2) + log_g
    return exp(min(special.logsumexp(likelihood + prior, b=step) - stats.t.logpdf(t, df), log(LARGEST)))
