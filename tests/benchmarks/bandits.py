"""Prints the agents' regrets and speed. Run `python -m tests.benchmarks.bandits [PART...]`."""

import sys
import time

import numpy as np

from analysis.causal.bandits.roster import roster
from analysis.causal.bandits.scenario import load_bandit
from tests.analysis.causal.examples import square_bandit
from tests.analysis.causal.test_bandits import PUBLISHED, play

FOUR_ARMS = ("greedier-casino", "paradoxical-switching-4")


def mean_and_error(values):
    return f"{np.mean(values):.1f} (SE {np.std(values, ddof=1) / len(values) ** 0.5:.1f})"


def published():
    """Mean regret over 1,000 runs, seed 0"""
    for scenario, trials, agent, regret in PUBLISHED:
        ours = mean_and_error(play(load_bandit(scenario), agent, trials, 1000).totals)
        print(f"{scenario:25} {agent:9} published {regret:6.2f}, here {ours}")


def fused():
    """Mean regret of fused over 3,000 trials; 10 seeds of 1,000 runs"""
    for scenario in FOUR_ARMS:
        totals = np.array(
            [play(load_bandit(scenario), "fused", 3000, 1000, seed).totals for seed in range(10)]
        )
        print(f"{scenario:25} {mean_and_error(totals.ravel())}, worst seed {totals.mean(axis=1).max():.1f}")


def tables():
    """100 tables of payouts drawn evenly from 0 to 1; 50 runs of 3,000 trials on each"""
    bandits = map(square_bandit, np.random.default_rng(2018).random((100, 4, 4)))
    ours, theirs = np.transpose(
        [
            [play(b, name, 3000, 50, n).regret[-1] for name in ("fused", "rdt-star")]
            for n, b in enumerate(bandits)
        ]
    )
    print(
        f"fused {ours.mean():.1f}, rdt-star {theirs.mean():.1f}, difference {mean_and_error(ours - theirs)}"
    )
    print(
        f"fused is better on {(ours < theirs).sum()}; worst tables: {ours.max():.0f} and {theirs.max():.0f}"
    )


def horizon():
    """Mean regret after 3,000, 15,000 and 30,000 of 30,000 trials; 500 runs"""
    for scenario in FOUR_ARMS:
        for agent in ("fused", "rdt-star"):
            result = play(load_bandit(scenario), agent, 30_000, 500)
            print(
                f"{scenario:25} {agent:9} {result.regret[[2999, 14_999]].round(1)}",
                mean_and_error(result.totals),
                f"optimal at the end {result.summary()['optimal']:.3f}",
            )


def timings():
    """CPU seconds for 1,000 runs of 1,000 trials, with two arms and with four"""
    bandits = [load_bandit("greedy-casino"), load_bandit("greedier-casino")]
    for agent in roster(bandits[0]):
        seconds = []
        for bandit in bandits:
            start = time.process_time()
            play(bandit, agent, 1000, 1000)
            seconds.append(f"{time.process_time() - start:.2f}")
        print(f"{agent:15}", *seconds)


if __name__ == "__main__":
    for part in (published, fused, tables, horizon, timings):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n{part.__doc__}")
            part()
