"""Other people's data, known before play: an observational study and a randomised one (chapter 5)."""

import numpy as np

from analysis.causal.bandits.agent import Agent, Game

SIDE_SAMPLES = 40_000


class SideData:
    """Both studies, drawn afresh for each run. Every array is by arm and run."""

    def __init__(self, game: Game) -> None:
        share, reward = game.bandit.observational(game.actors[0])
        self.observed_wins, self.observed_losses = _study(game, share, np.nan_to_num(reward))
        even = np.full(len(share), 1 / len(share))
        wins, losses = _study(game, even, game.bandit.experimental())
        # One more win and one more loss for each arm keep every estimate inside (0, 1).
        self.experimental, self.experimental_variance = beta_moments(wins + 1, losses + 1)
        played = self.observed_wins + self.observed_losses + 2
        self.observational = (self.observed_wins + 1) / played
        self.intent_share = played / played.sum(axis=0)

    def seed_diagonal(self, agent: Agent) -> None:
        """By consistency, someone who was only observed played the arm that they intended."""
        arm = np.arange(agent.arms)
        agent.wins[arm, arm] += self.observed_wins
        agent.losses[arm, arm] += self.observed_losses


def _study(game: Game, share: np.ndarray, reward: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    played = game.rng.multinomial(SIDE_SAMPLES, share / share.sum(), size=game.runs).T.copy()
    wins = game.rng.binomial(played, reward.clip(0, 1)[:, None])
    return wins, played - wins


def beta_moments(wins: np.ndarray, losses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and variance of Beta(wins, losses)."""
    total = wins + losses
    mean = wins / total
    return mean, mean * (1 - mean) / (total + 1)
