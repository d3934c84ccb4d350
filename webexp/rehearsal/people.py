"""How simulated people choose and learn. They know their associations and the results that they see.

The rates follow section 4.2 of Forney (2018); the rest is plausible.
"""

from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate
from math import tanh
from random import Random

from stimuli.word_list import Triplet
from webexp.rehearsal.circumstances import STRATEGY_COUNTS, Circumstances

# How often people go against their intent: before they know anything, and once they find that it pays.
NAIVE_RATE = 0.38
COUNTER_RATE = {"counter_intent": 0.75, "guessing": 0.5, "other": 0.5, "intent": 0.48}
STRONG_INTENT_RATE = 0.85
# Turns the gap between what following and countering have paid into conviction.
SENSITIVITY = 6
DROPOUT_RATE = 0.04


@dataclass(frozen=True)
class Move:
    intent: str
    choice: str
    reveal_ms: float
    intent_rt_ms: float
    rt_ms: float


class Person:
    now: Circumstances
    strategy: str

    def __init__(self, random: Random, trials: int) -> None:
        self.random = random
        # Between 0 and 1. It goes with finding the rule, and with the answers to scored questions.
        self.aptitude = random.random()
        self.leaning = NAIVE_RATE + random.gauss(0, 0.09)
        self.learning_rate = random.uniform(0.03, 0.15)
        self.pace = random.lognormvariate(0, 0.25)
        self.leaves_at = random.randint(1, trials) if random.random() < DROPOUT_RATE else None
        # What following and countering have paid of late.
        self.worth = [0.5, 0.5]

    def enter(self, now: Circumstances) -> None:
        """Before each block."""
        self.now, bounds = now, list(accumulate(now.strategy_weights))
        self.strategy = list(STRATEGY_COUNTS)[bisect(bounds[:-1], (1 - self.aptitude) * bounds[-1])]
        gap = (self.worth[1] - self.worth[0]) * (1 - 1.25 * now.doubt) + 0.05 * now.advice
        self.worth = [0.5 - gap / 2, 0.5 + gap / 2]

    def move(self, triplet: Triplet) -> Move:
        random, now = self.random, self.now
        intent, other = triplet.strong, triplet.weak
        if random.random() > STRONG_INTENT_RATE:
            intent, other = other, intent
        skill = COUNTER_RATE[self.strategy] + now.lift - NAIVE_RATE
        rate = (self.leaning + skill * self.conviction) * (1 - 0.5 * now.haste)
        counters = random.random() < (0.5 if random.random() < now.guessing else rate)
        return Move(intent, other if counters else intent, *self._times(counters))

    def learn(self, move: Move, rewarded: bool | None) -> None:
        """Without feedback, `rewarded` is None and what was learnt stays."""
        if rewarded is not None:
            countered = move.choice != move.intent
            self.worth[countered] += self.learning_rate * (rewarded - self.worth[countered])

    @property
    def conviction(self) -> float:
        """From -1, sure that following pays, to 1, sure that countering does."""
        return tanh(SENSITIVITY * (self.worth[1] - self.worth[0]))

    @property
    def last_strategy(self) -> str:
        return "intent" if self.strategy == "counter_intent" and self.conviction < 0 else self.strategy

    def _times(self, counters: bool) -> list[float]:
        random, now = self.random, self.now
        speed = self.pace * (1 - 0.62 * now.haste)
        steps = (1100, 400, now.marking_ms, 900, 700 * counters)
        reveal, _, marked, _, chosen = accumulate(ms * speed * random.lognormvariate(0, 0.35) for ms in steps)
        chosen += 30_000 * (random.random() < 0.002)  # a distraction
        squeeze = 1.0
        if random.random() < now.punctuality and chosen > 0.99 * now.shortest_ms:
            squeeze = random.uniform(0.8, 0.99) * now.shortest_ms / chosen
        return [round(ms * squeeze, 1) for ms in (reveal, marked, chosen)]
