"""Reads a model as a bandit: the decision is the arm, the utility is the reward."""

from dataclasses import replace

import numpy as np

from analysis.causal.bandits.bandit import Bandit
from analysis.causal.scm.builder import build_model
from analysis.causal.scm.model import Model, strata
from analysis.causal.scm.problem import build_problem
from analysis.causal.scm.schema import ModelFile, blame, locate, read_model_file
from stimuli.errors import InputError

MAX_ARMS = 50


def load_bandit(source: str) -> Bandit:
    """A built-in scenario, or the user's file."""
    file = read_model_file(locate(source))
    with blame(source):
        return build_bandit(file)


def load_natural_model(source: str) -> Model:
    file = read_model_file(locate(source))
    with blame(source):
        return natural_model(file)


def build_bandit(file: ModelFile) -> Bandit:
    problem = build_problem(file)
    model, decision = problem.model, problem.model[problem.decision]
    if len(problem.utilities) > 1 or not set(model[problem.utilities[0]].values) <= {0, 1}:
        raise InputError("utilities: A scenario has one reward, whose values are 0 and 1.")
    affected = model.descendants([decision.name])
    if problem.utilities[0] not in affected:
        raise InputError(f"The reward does not depend on {decision.name}. Add it to the reward's parents.")
    if not 2 <= len(decision.values) <= MAX_ARMS:
        raise InputError(f"variables.{decision.name}: A scenario has from 2 to {MAX_ARMS} arms.")
    intents = _intents(file, model, decision.name)
    # The state is all that is settled before an arm is played.
    settled = [model.actual[name] for name in model.variables if name not in affected]
    first, state = strata([*settled, *intents.values()], len(model.weights))
    return Bandit(
        arms=decision.values,
        weights=np.bincount(state, model.weights),
        payouts=problem.expected_utilities(state),
        intents={actor: intent[first] for actor, intent in intents.items()},
    )


def natural_model(file: ModelFile) -> Model:
    """The model when nobody intervenes: a decision without a mechanism follows the first of its intents."""
    model = build_model(file)
    if file.decision is None or file.variables[model[file.decision].name].mechanisms:
        return model
    decision = model[file.decision]
    actor = next(iter(_intents(file, model, decision.name)))
    follow = np.eye(len(decision.values))[_arms(model, decision.name, actor)]
    natural = replace(decision, parents=(actor,), table=follow)
    return Model((model.variables | {decision.name: natural}).values())


def _intents(file: ModelFile, model: Model, decision: str) -> dict[str, np.ndarray]:
    if file.variables[decision].mechanisms:
        return {decision: model.actual[decision].astype(int)}
    if not model[decision].parents:
        raise InputError(f"variables.{decision}: List the intents as its parents, or give it a formula.")
    return {actor: _arms(model, decision, actor)[model.actual[actor]] for actor in model[decision].parents}


def _arms(model: Model, decision: str, actor: str) -> np.ndarray:
    """The arm that each value of an intent stands for."""
    with blame(f"variables.{actor} is an intent, as a parent of the decision, so its values must be arms"):
        return np.array([model[decision].position(value) for value in model[actor].values])
