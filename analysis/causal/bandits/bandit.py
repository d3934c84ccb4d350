"""A bandit problem whose hidden state sets both the payouts and the actors' intents."""

from dataclasses import dataclass

import numpy as np

from analysis.causal.scm.model import Value


@dataclass(frozen=True, eq=False)
class Bandit:
    arms: tuple[Value, ...]
    weights: np.ndarray  # the probability of each state
    payouts: np.ndarray  # the probability of a reward, by state and arm
    intents: dict[str, np.ndarray]  # for each actor, the arm that they intend in each state

    def experimental(self) -> np.ndarray:
        """P(reward | do(arm))."""
        return self.weights @ self.payouts

    def observational(self, actor: str) -> tuple[np.ndarray, np.ndarray]:
        """For an actor who follows their intent: P(arm), and P(reward | arm), NaN for an arm never played."""
        intent = self.intents[actor]
        share = np.bincount(intent, self.weights, len(self.arms))
        won = np.bincount(intent, self.weights * self.payouts[np.arange(len(intent)), intent], len(self.arms))
        return share, won / np.where(share > 0, share, np.nan)
