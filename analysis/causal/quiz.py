"""How the agents that the theory prescribes would do in the quiz, under any schedule of blocks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.causal.bandits.agent import Game, Thompson
from analysis.causal.bandits.bandit import Bandit

ASSUMPTION = (
    "The simulated agents assume that the first impulse on every trial is the strong associate; "
    "the RDT agent notices that impulse, and the CDT agent sees only the positions of the two choices."
)
RUNS = 1000
SEES_INTENT = {"rdt": True, "cdt": False}

# scenarios/quiz.toml, already solved: a report need not wait for the file reader to load.
QUIZ = Bandit(
    arms=("first", "second"),
    weights=np.array([0.5, 0.5]),
    payouts=np.array([[0.0, 1.0], [1.0, 0.0]]),
    intents={"intent": np.array([0, 1])},
)


class Stretch(NamedTuple):
    """A block as an agent meets it. Its intent is the strong word, so word and mark pay it alike."""

    trials: int
    follow: float = 0  # the chance of a reward
    counter: float = 1
    feedback: bool = True


@dataclass(frozen=True, eq=False)
class Play:
    """Means over the runs, by trial."""

    correct: np.ndarray
    regret: np.ndarray  # the better chance minus the chosen one, as for people


@lru_cache(maxsize=64)
def play(agent: str, schedule: tuple[Stretch, ...]) -> Play:
    """The agent is told of no boundary, forgets nothing, and learns nothing without feedback."""
    world, choices = np.random.default_rng(0).spawn(2)
    sees = SEES_INTENT[agent]
    trials = [stretch for stretch in schedule for _ in range(stretch.trials)]
    player = Thompson(Game(QUIZ, ("intent",) * sees, 1 + sees, len(trials), RUNS, choices))
    correct = np.empty(len(trials))
    for trial, (_, follow, counter, feedback) in enumerate(trials):
        intent = (world.random(RUNS) >= 0.5).astype(int)
        arm = player.choose(intent * sees)
        chance = np.where(arm == intent, follow, counter)
        won = world.random(RUNS) < chance
        if feedback:
            player.learn(intent * sees, arm, won)
        correct[trial] = np.mean(chance == max(follow, counter))
    return Play(correct, (1 - correct) * [abs(each.follow - each.counter) for each in trials])


def agent_regret(trials: int) -> dict[str, np.ndarray]:
    """Under the published rule, the mean cumulative number of wrong answers at each trial, by agent."""
    return {name: play(name, (Stretch(trials),)).regret.cumsum() for name in SEES_INTENT}
