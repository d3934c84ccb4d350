"""Simulated participants whose impulses, reports, choices and times follow known parameters."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from tests.analysis.simulated import NO_EFFECT, TRIPLETS, simulate

# How often the users of each written strategy counter, where behaviour follows it.
COUNTERING = {"counter_intent": 0.9, "intent": 0.1, "guessing": 0.5, "other": 0.5}


def simulate_intent(
    n=30,
    seed=0,
    *,
    conditions=NO_EFFECT,
    strong=0.85,
    drift=0.0,
    countering=0.5,
    learning=0.0,
    cost=0.0,
    spread=1.0,
    doubt=0.5,
    misreporting=0.0,
    as_written=False,
    shuffle=np.inf,
    fading=False,
    lost=0.0,
):
    """Participants and trials, for 50 trials. The columns that start with `true_` hold what no export can.

    strong, countering  the typical rates of a strong impulse and of countering, in mid-quiz
    conditions          what each condition adds to the rate of countering
    drift, learning     the change in those two rates per 10 trials
    cost                the ms that countering takes; those who counter more are also slower throughout
    spread              scales how much people and items differ; people's own trends then differ too
    doubt               how much more people counter on items where the strong impulse is rarer
    misreporting        the share who, from some trial between 10 and 25 on, mark the weak word twice
    as_written          people counter as their written strategy says
    shuffle             how far items stray from one order, in which the strong impulse gets ever rarer
    fading              those with fewer strong impulses stop reporting, or drop out, early
    """
    rng = np.random.default_rng([seed, 1])
    people, _ = simulate(conditions, n, trials=1, seed=seed, lost=lost)
    shape = count, length = len(people), len(TRIPLETS)
    trial = np.tile(np.arange(1, length + 1), (count, 1))
    steps = (trial - (length + 1) / 2) / 10
    item = np.argsort(trial + rng.normal(0, min(shuffle, 1e9), shape), axis=1)
    hardness = spread * np.linspace(-1, 1, length)[item]
    typical, contrary, pace, *own_trends = rng.normal(0, spread, (5, count, 1))

    def rate(middle, offset, trend, own_trend):
        level = expit(logit(middle) + offset)
        return level + (trend + 0.1 * own_trend * level * (1 - level)) * steps

    impulse = rng.random(shape) < rate(strong, 0.7 * typical - hardness, drift, own_trends[0])
    habit = (
        people["strategy"].map(COUNTERING) if as_written else people["condition"].map(conditions) + countering
    )
    countered = rng.random(shape) < rate(
        habit.to_numpy()[:, None], contrary + doubt * hardness, learning, own_trends[1]
    )
    misreports = rng.random(count) < misreporting
    twice = misreports[:, None] & (trial >= rng.integers(10, 26, (count, 1)))
    reported, countered = impulse & ~twice, countered & ~twice
    correct = reported == countered

    slowness = 0.25 * contrary + 0.2 * pace + 0.2 * hardness - 0.1 * steps
    marked, chosen = rng.lognormal(7.2 + slowness, 0.4, (2, *shape))
    rt = marked + chosen + cost * countered
    cue, strong_word, weak_word = np.array([each.words for each in TRIPLETS], dtype=object).T[:, item]
    stops = np.where(typical < 0, rng.integers(5, 30, (count, 1)), length) if fading else length
    trials = {
        "participant": people["participant"].to_numpy().repeat(length),
        "trial": trial,
        "cue": cue,
        "choice": np.where(correct, weak_word, strong_word),
        "correct": correct.astype(int),
        "rt_ms": rt.round(1),
        "reveal_ms": (marked / 2).round(1),
        "intent": np.where(trial <= stops, np.where(reported, strong_word, weak_word), None),
        "intent_rt_ms": np.where(trial <= stops, marked.round(1), np.nan),
        "timed_out": (rt > 30_000).astype(int),
        "interrupted": (rng.random(shape) < 0.01).astype(int),
        "true_strong": impulse,
        "true_countered": countered,
    }
    left = (people["exclusion"] == "incomplete").to_numpy()[:, None]
    answered = (~left | (trial <= np.minimum(stops, rng.integers(0, length, (count, 1))))).ravel()
    return (
        people.assign(true_misreports=misreports),
        pd.DataFrame({name: values.ravel()[answered] for name, values in trials.items()}),
    )
