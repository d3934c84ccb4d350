"""Algorithm 1: an agent plays many runs of a bandit, and is scored against the hidden state."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analysis.causal.bandits.agent import Game
from analysis.causal.bandits.bandit import Bandit
from analysis.causal.bandits.roster import Player
from analysis.causal.scm.model import strata
from stimuli.errors import InputError

MAX_CELLS = 10_000_000


@dataclass(frozen=True, eq=False)
class Performance:
    regret: np.ndarray  # mean cumulative regret, by trial
    optimal: np.ndarray  # the share of runs that played a best arm, by trial
    totals: np.ndarray  # final regret, by run

    def summary(self) -> dict[str, float | None]:
        sd = float(self.totals.std(ddof=1)) if len(self.totals) > 1 else None
        return {
            "regret": float(self.totals.mean()),
            "sd": sd,
            "se": sd and sd / len(self.totals) ** 0.5,
            "optimal": float(self.optimal[len(self.optimal) * 9 // 10 :].mean()),  # in the last tenth
        }


def simulate(
    bandit: Bandit,
    player: Player,
    trials: int,
    runs: int,
    seed: int,
    advance: Callable[[int], None] = lambda trials: None,
) -> Performance:
    """With the same seed, all agents meet the same states and the same luck."""
    world, choices = np.random.default_rng(seed).spawn(2)
    context, contexts = _contexts(bandit, player.actors)
    if runs > (most := MAX_CELLS // (contexts * len(bandit.arms))):
        raise InputError(f"With so many arms and intents the limit is {most:,} runs. Ask for fewer.")
    agent = player.agent(Game(bandit, player.actors, contexts, trials, runs, choices))

    bounds, best_payouts = bandit.weights.cumsum()[:-1], bandit.payouts.max(axis=1)
    regret, optimal, totals = np.empty(trials), np.empty(trials), np.zeros(runs)
    for trial in range(trials):
        state = bounds.searchsorted(world.random(runs), side="right")
        seen, best = context[state], best_payouts[state]
        arm = agent.choose(seen)
        payout = bandit.payouts[state, arm]
        won = world.random(runs) < payout
        agent.learn(seen, arm, won)
        totals += best - won
        regret[trial], optimal[trial] = totals.sum(), np.count_nonzero(payout > best - 1e-9)
        advance(1)
    return Performance(regret / runs, optimal / runs, totals)


def _contexts(bandit: Bandit, actors: tuple[str, ...]) -> tuple[np.ndarray, int]:
    """What the agent sees in each state, and how many such sights there are."""
    if len(actors) == 1:
        return bandit.intents[actors[0]].astype(int), len(bandit.arms)
    first, context = strata((bandit.intents[actor] for actor in actors), len(bandit.weights))
    return context, len(first)
