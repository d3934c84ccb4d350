"""The players of Figure 3.1, none of whom learns anything from intent."""

import numpy as np

from analysis.causal.bandits.agent import Agent, Game


class FollowIntent(Agent):
    def choose(self, context: np.ndarray) -> np.ndarray:
        return context


class Random(Agent):
    def choose(self, context: np.ndarray) -> np.ndarray:
        return self.rng.integers(self.arms, size=self.game.runs)


class EpsilonGreedy(Random):
    epsilon = 0.1

    def choose(self, context: np.ndarray) -> np.ndarray:
        greedy = self.best((self.wins / (self.wins + self.losses))[:, 0])
        return np.where(self.rng.random(self.game.runs) < self.epsilon, super().choose(context), greedy)


class Ucb1(Agent):
    """Auer, Cesa-Bianchi and Fischer (2002)."""

    prior = 0.0

    def choose(self, context: np.ndarray) -> np.ndarray:
        pulls = (self.wins + self.losses)[:, 0]
        if not pulls.all():
            return self.best(-pulls)
        return self.best(self.wins[:, 0] / pulls + np.sqrt(2 * np.log(pulls.sum(axis=0)) / pulls))


class Exp3(Agent):
    """Auer, Cesa-Bianchi, Freund and Schapire (2002), with the rate that suits a known horizon."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.gamma = min(1.0, np.sqrt(self.arms * np.log(self.arms) / ((np.e - 1) * game.trials)))
        self.log_weights = np.zeros((self.arms, game.runs))

    def choose(self, context: np.ndarray) -> np.ndarray:
        weights = np.exp(self.log_weights - self.log_weights.max(axis=0))
        self.chances = (1 - self.gamma) * weights / weights.sum(axis=0) + self.gamma / self.arms
        return (self.chances[:-1].cumsum(axis=0) <= self.rng.random(self.game.runs)).sum(axis=0)

    def learn(self, context: np.ndarray, arm: np.ndarray, won: np.ndarray) -> None:
        self.log_weights[arm, self.run] += self.gamma / self.arms * won / self.chances[arm, self.run]
