"""The reward tables as estimated from trial records (Forney, 2018, Theorems 3.4.1 and 6.2.1)."""

from typing import Any

import numpy as np

from analysis.causal.counterfactuals.actors import agreements, class_intent, equivalence_classes
from analysis.causal.counterfactuals.records import MISSING, Records
from analysis.causal.scm.model import strata
from analysis.stats.intervals import proportion

MAX_ROWS = 1000


def estimate_tables(records: Records, min_kappa: float) -> dict[str, Any]:
    pairs = agreements(records.intents)
    classes = equivalence_classes(list(records.intents), pairs, min_kappa)
    tables = [_intent_specific(records, {actor: intent}) for actor, intent in records.intents.items()]
    if len(classes) > 1:
        pooled = {" & ".join(names): class_intent([records.intents[n] for n in names]) for names in classes}
        tables.append(_intent_specific(records, pooled))
    return {
        "arms": [records.labels[arm] for arm in np.unique(records.actions)],
        "n": len(records.actions),
        "left_out": records.left_out,
        "overall": _rewards(records, np.zeros(len(records.actions), dtype=int), 1)[0],
        "agreement": pairs,
        "classes": classes,
        "intent_specific": tables,
    }


def _intent_specific(records: Records, intents: dict[str, np.ndarray]) -> dict[str, Any]:
    known = np.all([intent != MISSING for intent in intents.values()], axis=0)
    # Rows that lack an intent all fall into one context, which is not shown.
    first, context = strata((np.where(known, intent + 1, 0) for intent in intents.values()), len(known))
    if len(first) > MAX_ROWS:
        return {"actors": list(intents), "n": int(known.sum()), "rows": None}
    rows = [
        {"intents": [records.labels[intent[row]] for intent in intents.values()], "rewards": rewards}
        for row, rewards in zip(first, _rewards(records, context, len(first)), strict=True)
        if known[row]
    ]
    return {"actors": list(intents), "n": int(known.sum()), "rows": rows}


def _rewards(records: Records, context: np.ndarray, contexts: int) -> list[list[dict[str, float] | None]]:
    labels = len(records.labels)
    cell = context * labels + records.actions
    counts = np.bincount(cell, minlength=contexts * labels).reshape(contexts, labels)
    wins = np.bincount(cell, records.outcomes, counts.size).reshape(contexts, labels)
    arms = np.flatnonzero(counts.any(axis=0))
    return [
        [_estimate(int(wins[row, arm]), int(counts[row, arm])) for arm in arms] for row in range(contexts)
    ]


def _estimate(wins: int, n: int) -> dict[str, float] | None:
    """A proportion with Wilson's 95% interval, which holds up in small cells and at 0 and 1."""
    if not n:
        return None
    share = proportion(wins, n)
    return {"p": share.value, "low": share.low, "high": share.high, "n": n}
