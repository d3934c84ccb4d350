"""Agents that begin with other people's data: an observational study and a randomised one (chapter 5)."""

import numpy as np

from analysis.causal.bandits.agent import Agent, Game, Thompson

SIDE_SAMPLES = 40_000


class SideData:
    """Both studies, drawn afresh for each run. Every array is by arm and run."""

    def __init__(self, game: Game) -> None:
        share, reward = game.bandit.observational(game.actors[0])
        self.observed_wins, self.observed_losses = _study(game, share, np.nan_to_num(reward))
        even = np.full(len(share), 1 / len(share))
        wins, losses = _study(game, even, game.bandit.experimental())
        # One more win and one more loss for each arm keep every estimate inside (0, 1).
        self.experimental, self.experimental_variance = _moments(wins + 1, losses + 1)
        played = self.observed_wins + self.observed_losses + 2
        self.observational = (self.observed_wins + 1) / played
        self.intent_share = played / played.sum(axis=0)

    def seed_diagonal(self, agent: Agent) -> None:
        """By consistency, someone who was only observed played the arm that they intended."""
        arm = np.arange(agent.arms)
        agent.wins[arm, arm] += self.observed_wins
        agent.losses[arm, arm] += self.observed_losses


class RdtPlus(Thompson):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        SideData(game).seed_diagonal(self)


class RdtStar(Thompson):
    """Scales each Thompson draw by a pooled estimate of the arm's payout; docs/bandits.md has the steps."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.side = SideData(game)
        self.other_arm = ~np.eye(self.arms, dtype=bool)[:, :, None]

    def choose(self, context: np.ndarray) -> np.ndarray:
        return (self.pooled(context) * self.draw(context)).argmax(axis=0)

    def pooled(self, intent: np.ndarray) -> np.ndarray:
        arm = np.arange(self.arms)
        payouts, variances = _moments(self.wins, self.losses)
        sample, variance = self.within(intent, payouts), self.within(intent, variances)
        payouts[arm, arm] = self.side.observational
        own, share = self.within(intent, payouts), self.within(intent, self.side.intent_share)
        # What the other intents leave unexplained of each arm's experimental payout.
        rest = self.side.experimental - np.einsum("air,ir->ar", payouts, self.side.intent_share) + own * share
        rest_variance = variances.sum(axis=1) - variance

        cross_intent = rest / share
        usable = (cross_intent >= 0) & (cross_intent <= 1)
        estimates = [
            (sample, variance),
            (
                np.where(usable, cross_intent, own),
                np.where(usable, rest_variance / (self.arms - 1), variance),
            ),
            self._cross_arm(arm[:, None] != intent, own, variance, rest, rest_variance),
        ]
        return np.divide(sum(mean / var for mean, var in estimates), sum(1 / var for _, var in estimates))

    @np.errstate(divide="ignore", invalid="ignore")
    def _cross_arm(
        self,
        unintended: np.ndarray,
        own: np.ndarray,
        variance: np.ndarray,
        rest: np.ndarray,
        spread: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        # The axes are the arm in question, the arm that it is paired with, and the run.
        paired = rest[:, None] * np.where(rest == 0, 0, own / rest)
        kept = (paired >= 0) & (paired <= 1) & (rest != 0) & self.other_arm
        paired_variance = spread[:, None] + (spread + variance)
        weight, count = kept / paired_variance, kept.sum(axis=1, dtype=float)
        mean = np.einsum("abr,abr->ar", weight, paired) / weight.sum(axis=1)
        mean_variance = (kept * paired_variance).sum(axis=1) / count
        usable = unintended & (count > 0)
        return np.where(usable, mean, own), np.where(usable, mean_variance / (2 * count + 1), variance)


class Fused(Agent):
    """Conditions its beliefs on the randomised study, and plays the arm that could be best.

    An arm's payouts under the several intents, weighted by the intents' shares, add up to its experimental
    payout. With each Beta belief taken as a Gaussian, conditioning on that sum is one Kalman update.
    """

    prior = 3.0
    optimism = 1.3

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.side = SideData(game)
        self.side.seed_diagonal(self)

    def choose(self, context: np.ndarray) -> np.ndarray:
        payouts, variances = _moments(self.wins, self.losses)
        shares = self.side.intent_share
        surprise = self.side.experimental - np.einsum("air,ir->ar", payouts, shares)
        total_variance = self.side.experimental_variance + np.einsum("air,ir->ar", variances, shares**2)
        share, variance = self.within(context, shares), self.within(context, variances)
        gain = share * variance / total_variance
        mean = self.within(context, payouts) + gain * surprise
        return self.best(mean + self.optimism * np.sqrt(variance * (1 - gain * share)))


def _study(game: Game, share: np.ndarray, reward: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    played = game.rng.multinomial(SIDE_SAMPLES, share / share.sum(), size=game.runs).T.copy()
    wins = game.rng.binomial(played, reward.clip(0, 1)[:, None])
    return wins, played - wins


def _moments(wins: np.ndarray, losses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and variance of Beta(wins, losses)."""
    total = wins + losses
    mean = wins / total
    return mean, mean * (1 - mean) / (total + 1)
