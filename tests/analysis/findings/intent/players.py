"""Simulated people who play by one of the accounts, or by none."""

import numpy as np
import pandas as pd

from tests.analysis.simulated import TRIPLETS, block, design, findings_of, study

WEAK, STRONG, CASINO = {"strong": 0, "weak": 1}, {"strong": 1, "weak": 0}, {"intent": 0.15, "other": 0.45}
CONDITIONS = ("a", "b")


def play(kinds, reward=WEAK, seed=0, lapses=0.1, lapse="guess", trials=50, weak_marks=0.2):
    """Participants, trials and study.json. `kinds` counts those who counter, follow, guess, or take the
    weak or the strong word. On a share `lapses` of trials, everyone plays as the kind `lapse`."""
    rng = np.random.default_rng(seed)
    kind = rng.permutation(np.repeat(list(kinds), list(kinds.values())))
    shape = count, _ = len(kind), trials
    marked_weak = rng.random(shape) < rng.beta(8 * weak_marks, 8 * (1 - weak_marks), (count, 1))
    policies = {"counter": ~marked_weak, "follow": marked_weak, "guess": rng.random(shape) < 0.5}
    policies |= {"weak": True, "strong": False}
    acting = np.where(rng.random(shape) < lapses, lapse, kind[:, None])
    weak = np.select([acting == name for name in policies], list(policies.values()), False)
    contrary = weak != marked_weak if "intent" in reward else weak
    obvious_chance, contrary_chance = reward.values()
    cue, strong_word, weak_word = np.array([each.words for each in TRIPLETS[:trials]], dtype=object).T
    people = pd.DataFrame({"participant": [f"p{i:04}" for i in range(count)], "exclusion": ""})
    people = people.assign(condition=np.resize(CONDITIONS, count), strategy=None)
    columns = {
        "participant": people[["participant"]].to_numpy(),
        "trial": np.arange(1, trials + 1),
        "cue": cue,
        "intent": np.where(marked_weak, weak_word, strong_word),
        "choice": np.where(weak, weak_word, strong_word),
        "chose_weak": weak.astype(int),
        "correct": (contrary == (contrary_chance > obvious_chance)).astype(int),
        "rt_ms": rng.uniform(2000, 4000, shape).round(),
        "reveal_ms": 500,
        "timed_out": 0,
        "interrupted": 0,
    }
    table = pd.DataFrame({name: np.broadcast_to(values, shape).ravel() for name, values in columns.items()})
    blocks = [block("quiz", trials, reward=reward, measure_intent=True)]
    listed = [{"name": name, "blocks": blocks} for name in CONDITIONS]
    return people, table, study(design(trials=trials) | {"conditions": listed}, format=2)


def accounts_of(kinds, reward=WEAK, **how):
    people, trials, described = play(kinds, reward, **how)
    (found,) = findings_of(people, trials, study=described).accounts.values()
    return found
