"""The two agents of chapter 5: RDT Thompson sampling, seeded with side data."""

import numpy as np

from analysis.causal.bandits.agent import Game, Thompson
from analysis.causal.bandits.side_data import SideData, beta_moments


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
        payouts, variances = beta_moments(self.wins, self.losses)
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
