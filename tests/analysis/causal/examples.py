"""Models that several test files share."""

import tomllib

import numpy as np
from click.testing import CliRunner

from analysis.causal.bandits.bandit import Bandit
from analysis.causal.scm.builder import build_model
from analysis.causal.scm.model import Variable
from analysis.causal.scm.schema import ModelFile
from analysis.commands import main


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def parse(text):
    return ModelFile.model_validate(tomllib.loads(text))


def model_of(variables):
    return build_model(parse("[variables]\n" + variables))


def square_bandit(payouts):
    """Equally likely states, each with its own intent. `payouts` is by state and arm."""
    arms = len(payouts)
    return Bandit(tuple(range(arms)), np.full(arms, 1 / arms), np.array(payouts), {"I": np.arange(arms)})


def random_variable(rng, name, parents, size=2):
    """Probabilities in halves, so that ties and impossible contexts are common."""
    shape = [len(parent.values) for parent in parents]
    table = rng.multinomial(rng.integers(1, 3), np.full(size, 1 / size), shape)
    table = table / table.sum(axis=-1, keepdims=True)
    return Variable(name, tuple(range(size)), tuple(parent.name for parent in parents), table)
