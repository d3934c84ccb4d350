"""How the agents that the theory prescribes would do in the quiz."""

import numpy as np

from analysis.causal.bandits.bandit import Bandit
from analysis.causal.bandits.roster import find_player
from analysis.causal.bandits.simulation import simulate

ASSUMPTION = (
    "The simulated agents assume that the first impulse on every trial is the strong associate; "
    "the RDT agent notices that impulse, and the CDT agent sees only the positions of the two choices."
)
RUNS = 1000

# scenarios/quiz.toml, already solved: a report need not wait for the file reader to load.
QUIZ = Bandit(
    arms=("first", "second"),
    weights=np.array([0.5, 0.5]),
    payouts=np.array([[0.0, 1.0], [1.0, 0.0]]),
    intents={"intent": np.array([0, 1])},
)


def agent_regret(trials: int) -> dict[str, np.ndarray]:
    """The mean cumulative number of wrong answers at each trial, for "rdt" and "cdt"."""
    return {
        name: simulate(QUIZ, find_player(QUIZ, name), trials, RUNS, seed=0).regret for name in ("rdt", "cdt")
    }
