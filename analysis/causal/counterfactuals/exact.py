"""The observational, experimental and intent-specific reward tables of a known scenario."""

from collections import defaultdict
from typing import Any

import numpy as np

from analysis.causal.bandits.bandit import Bandit
from analysis.causal.scm.model import means, strata


def exact_tables(bandit: Bandit) -> dict[str, Any]:
    classes = _classes(bandit)
    views = [[actor] for actor in bandit.intents]
    if len(classes) > 1:
        views.append([members[0] for members in classes])
    return {
        "arms": list(bandit.arms),
        "experimental": _cells(bandit.experimental()),
        "observational": {actor: _cells(bandit.observational(actor)[1]) for actor in bandit.intents},
        "classes": classes,
        "intent_specific": [_intent_specific(bandit, actors) for actors in views],
    }


def _classes(bandit: Bandit) -> list[list[str]]:
    """Actors are equivalent when they intend the same arm in every state."""
    classes = defaultdict(list)
    for actor, intent in bandit.intents.items():
        classes[intent.tobytes()].append(actor)
    return list(classes.values())


def _intent_specific(bandit: Bandit, actors: list[str]) -> dict[str, Any]:
    first, context = strata((bandit.intents[actor] for actor in actors), len(bandit.weights))
    shares = np.bincount(context, bandit.weights)
    rewards = np.column_stack([means(payouts, context, bandit.weights) for payouts in bandit.payouts.T])
    return {
        "actors": actors,
        "rows": [
            {
                "intents": [bandit.arms[bandit.intents[actor][state]] for actor in actors],
                "rewards": _cells(row),
            }
            for state, row in zip(first, rewards, strict=True)
        ],
        "best_policy_reward": round(float(shares @ rewards.max(axis=1)), 12),
    }


def _cells(probabilities: np.ndarray) -> list[dict[str, float] | None]:
    return [None if np.isnan(p) else {"p": round(float(p), 12)} for p in probabilities]
