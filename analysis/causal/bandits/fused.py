"""An agent that joins its own trials and both kinds of side data in one posterior."""

import numpy as np

from analysis.causal.bandits.agent import Agent, Game
from analysis.causal.bandits.side_data import SideData, beta_moments

# The first guess at the SD of the payouts that go against intent, and how many cells that guess counts for.
SPREAD = 0.16
SPREAD_WEIGHT = 2
OPTIMISM = 0.65


class Fused(Agent):
    """Plays the arm that could be best, given everything known about all the cells.

    An arm's payouts under the several intents, weighted by the intents' shares, add up to its experimental
    payout. With each Beta belief taken as a Gaussian, conditioning on that sum is one Kalman update.
    """

    prior = 0.0  # the counts hold data only, because the prior is learnt

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.side = side = SideData(game)
        side.seed_diagonal(self)
        self.against_intent = 1 - np.eye(self.arms)
        unexplained = side.experimental - side.intent_share * side.observational
        self.centre = (unexplained.sum(axis=0) / (self.arms - 1)).clip(0.05, 0.95)
        self.prior_variance = np.full(game.runs, SPREAD**2)
        self.remaining = game.trials

    def choose(self, context: np.ndarray) -> np.ndarray:
        means, variances = self.posterior()
        self._refit_prior(means, variances)
        mean, variance = self.within(context, means), self.within(context, variances)
        # Doubt is worth more, the more trials are left in which to profit from settling it.
        bonus = np.sqrt(OPTIMISM * variance * np.log1p(self.remaining * variance))
        self.remaining -= 1
        return self.best(mean + bonus)

    def posterior(self) -> tuple[np.ndarray, np.ndarray]:
        """Each payout's mean and variance, by arm, intent and run."""
        strength = np.maximum(self.centre * (1 - self.centre) / self.prior_variance - 1, 1)
        means, variances = beta_moments(
            self.wins + strength * self.centre, self.losses + strength * (1 - self.centre)
        )
        shares = self.side.intent_share
        covariances = variances * shares
        surprise = self.side.experimental - np.einsum("air,ir->ar", means, shares)
        total_variance = self.side.experimental_variance + np.einsum("air,ir->ar", covariances, shares)
        gain = covariances / total_variance[:, None]
        return means + gain * surprise[:, None], variances - gain * covariances

    def _refit_prior(self, means: np.ndarray, variances: np.ndarray) -> None:
        """One EM step. Under a fixed, narrow prior an arm that pays far above its average is never tried."""
        squares = np.tensordot(self.against_intent, (means - self.centre) ** 2 + variances)
        cells = self.against_intent.sum()
        self.prior_variance = (SPREAD_WEIGHT * SPREAD**2 + squares) / (SPREAD_WEIGHT + cells)
