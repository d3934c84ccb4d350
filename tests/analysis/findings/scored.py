"""Simulated studies whose scores are set by hand, so that R can be given the same numbers."""

import numpy as np

from analysis.dataset.load import load
from analysis.dataset.published import CONDITIONS
from analysis.findings.analyse import Findings
from tests.analysis.simulated import CODING, TRIPLETS, simulate, write


def with_regrets(means, sizes):
    """In R, each group's regrets are mean + rep(c(-6, -3, 0, 3, 6), length.out = size)."""
    sizes = np.broadcast_to(sizes, len(means))
    regrets = [mean + np.resize([-6, -3, 0, 3, 6], size) for mean, size in zip(means, sizes, strict=True)]
    return scoring(50 - np.concatenate(regrets), sizes)


def scoring(scores, sizes):
    """People answer these numbers of their 50 trials correctly."""
    people, trials = simulate(dict.fromkeys(CONDITIONS[: len(sizes)], 0), n=sizes)
    correct = np.random.default_rng(0).permuted(np.arange(50) < np.array(scores)[:, None], axis=1).ravel()
    strong, weak = (trials["cue"].map({each.cue: each.words[role] for each in TRIPLETS}) for role in (1, 2))
    return people, trials.assign(correct=correct.astype(int), choice=weak.where(correct, strong))


def loaded(folder, people, trials, study=None):
    """By way of a data folder, and without coding any text."""
    dataset = load(write(folder, people, trials, study))
    return Findings(dataset, dataset.participants.set_index("participant").reindex(columns=CODING))
