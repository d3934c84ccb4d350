"""The agents' names, and whose intents each of them sees."""

from dataclasses import dataclass

from analysis.causal.bandits.agent import Agent, Thompson
from analysis.causal.bandits.bandit import Bandit
from analysis.causal.bandits.baselines import EpsilonGreedy, Exp3, FollowIntent, Random, Ucb1
from analysis.causal.bandits.fused import Fused
from analysis.causal.bandits.seeded import RdtPlus, RdtStar
from stimuli.errors import InputError

WITHOUT_INTENT: dict[str, type[Agent]] = {
    "cdt": Thompson,
    "epsilon-greedy": EpsilonGreedy,
    "ucb1": Ucb1,
    "exp3": Exp3,
    "random": Random,
}
WITH_ONE_INTENT: dict[str, type[Agent]] = {
    "rdt": Thompson,
    "rdt-plus": RdtPlus,
    "rdt-star": RdtStar,
    "fused": Fused,
    "intent": FollowIntent,
}


@dataclass(frozen=True)
class Player:
    agent: type[Agent]
    actors: tuple[str, ...]


def roster(bandit: Bandit) -> dict[str, Player]:
    """Where there are several actors, an agent that follows one carries that name, as in rdt-p1."""
    players = {}
    for name, agent in WITH_ONE_INTENT.items():
        for actor in bandit.intents:
            players[f"{name}-{actor.lower()}" if len(bandit.intents) > 1 else name] = Player(agent, (actor,))
    players["hi-rdt"] = Player(Thompson, tuple(bandit.intents))
    return players | {name: Player(agent, ()) for name, agent in WITHOUT_INTENT.items()}


def default_agents(bandit: Bandit) -> list[str]:
    """One Thompson sampler for each way of using intent."""
    names = [name for name, player in roster(bandit).items() if player.agent is Thompson]
    return [name for name in names if name != "hi-rdt" or len(bandit.intents) > 1]


def find_player(bandit: Bandit, name: str) -> Player:
    players = roster(bandit)
    if name not in players:
        raise InputError(f"This scenario has no agent {name!r}. Choose from {', '.join(players)}.")
    return players[name]
