"""Groups actors whose recorded intents are equivalent (Forney, 2018, Definition 6.2.4)."""

from itertools import combinations
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from analysis.causal.counterfactuals.records import MISSING
from analysis.stats.agreement import kappa

# Two people can agree by luck on a handful of cases.
MIN_SHARED = 10


def agreements(intents: dict[str, np.ndarray]) -> list[dict[str, Any]]:
    """Cohen's kappa for each pair, on the rows where both gave an intent; None on too few rows."""
    pairs = []
    for one, other in combinations(intents, 2):
        both = (intents[one] != MISSING) & (intents[other] != MISSING)
        shared = int(both.sum())
        value = None
        if shared >= min(MIN_SHARED, len(both)):
            # Kappa is undefined where both always gave one and the same intent.
            value = found.kappa if (found := kappa(intents[one][both], intents[other][both])) else 1.0
        pairs.append({"actors": [one, other], "n": shared, "kappa": value})
    return pairs


def equivalence_classes(actors: list[str], pairs: list[dict[str, Any]], min_kappa: float) -> list[list[str]]:
    """Every two members of a class reach `min_kappa`."""
    if not pairs:
        return [actors]
    distances = [2 if pair["kappa"] is None else 1 - pair["kappa"] for pair in pairs]
    groups = fcluster(linkage(distances, "complete"), 1 - min_kappa + 1e-12, "distance")
    return [
        [a for a, own in zip(actors, groups, strict=True) if own == group] for group in dict.fromkeys(groups)
    ]


def class_intent(members: list[np.ndarray]) -> np.ndarray:
    """On each row, the intent that most members gave; in a tie, the earliest member's."""
    given = np.array(members)
    votes = np.array(
        [(given == member).sum(axis=0) * (member != MISSING) for member in members], dtype=np.int8
    )
    return given[votes.argmax(axis=0), np.arange(given.shape[1])]
