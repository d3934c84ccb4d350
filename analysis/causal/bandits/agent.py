"""What all agents share. An agent plays every run at once: runs lie along the last axis of its arrays."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from analysis.causal.bandits.bandit import Bandit


@dataclass(frozen=True)
class Game:
    bandit: Bandit
    actors: tuple[str, ...]  # those whose intents the agent sees
    contexts: int
    trials: int
    runs: int
    rng: np.random.Generator


class Agent(ABC):
    """Counts wins and losses by arm, context and run. With one actor, the context is the intended arm."""

    prior = 1.0

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rng = game.rng
        self.arms = len(game.bandit.arms)
        self.run = np.arange(game.runs)
        self.wins = np.full((self.arms, game.contexts, game.runs), self.prior)
        self.losses = self.wins.copy()

    @abstractmethod
    def choose(self, context: np.ndarray) -> np.ndarray:
        """An arm for each run."""

    def learn(self, context: np.ndarray, arm: np.ndarray, won: np.ndarray) -> None:
        cell = (arm * self.game.contexts + context) * self.game.runs + self.run
        self.wins.ravel()[cell] += won
        self.losses.ravel()[cell] += ~won

    def within(self, context: np.ndarray, cells: np.ndarray) -> np.ndarray:
        """From an array by (arm,) context and run, the part for each run's own context."""
        return cells.reshape(*cells.shape[:-2], -1).take(context * self.game.runs + self.run, axis=-1)

    def best(self, scores: np.ndarray) -> np.ndarray:
        """The arm with the highest score; ties fall at random, so that no arm gains by coming first."""
        return (scores + 1e-10 * self.rng.random(scores.shape)).argmax(axis=0)


class Thompson(Agent):
    """Algorithm 2. It is the CDT, RDT or HI-RDT agent, as it sees no intent, one or several."""

    def draw(self, context: np.ndarray) -> np.ndarray:
        return self.rng.beta(self.within(context, self.wins), self.within(context, self.losses))

    def choose(self, context: np.ndarray) -> np.ndarray:
        return self.draw(context).argmax(axis=0)
