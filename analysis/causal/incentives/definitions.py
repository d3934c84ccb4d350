"""The incentives that one fully specified model really has.

Each definition speaks of every optimal policy. There can be too many to list, so each function looks for
one optimal policy, deterministic or not, that would be a counterexample.
"""

import numpy as np
from scipy.sparse import coo_array, csgraph

from analysis.causal.incentives.policies import Policies
from analysis.causal.scm.model import means, strata
from stimuli.errors import InputError

MAX_STEPS = 500_000_000


def incentives(policies: Policies) -> dict[str, list[str]]:
    _check_size(policies)
    names, problem = sorted(policies.model.variables), policies.problem
    structure = [name for name in names if name not in (problem.decision, *problem.utilities)]
    return {
        "control": [name for name in names if has_control_incentive(policies, name)],
        "response": [name for name in structure if unresponsive_policy(policies, name) is None],
    }


def has_control_incentive(policies: Policies, name: str) -> bool:
    """Definition 6: under every optimal policy, another decision would change utility by way of `name`."""
    problem = policies.problem
    under = (policies.model.solve({problem.decision: other})[name] for other in problem.actions)
    nested = np.stack(
        [problem.expected_utilities(policies.stratum, {name: value}) for value in under], axis=1
    )
    effects = nested - policies.utilities[:, None]  # by context, other decision and action taken
    optimal = policies.optimal[policies.possible]
    inert = (np.abs(effects) <= policies.tolerance).all(axis=1)
    suspects = np.flatnonzero(~(inert & optimal).any(axis=1))
    return any(not _can_cancel(effects[context][:, optimal[context]]) for context in suspects)


def _can_cancel(effects: np.ndarray) -> bool:
    """Whether some lottery over the tied actions (columns) makes every effect (row) zero."""
    if effects.shape[1] == 1:
        return False
    from scipy.optimize import nnls  # slow to load, and needed only for ties

    rows = np.vstack([effects / np.abs(effects).max(), np.ones(effects.shape[1])])
    return nnls(rows, np.append(np.zeros(len(effects)), 1))[1] < 1e-9


def unresponsive_policy(policies: Policies, name: str) -> np.ndarray | None:
    """An optimal policy that setting `name` never sways. None means a response incentive (Definition 8).

    By Theorem 12, such a policy exists just when an optimal policy can be counterfactually fair to `name`.
    """
    contexts, actions = policies.optimal.shape
    links = coo_array((contexts, contexts), dtype=bool)
    for changed in policies.contexts_under(name):
        links += coo_array((np.ones(len(changed), dtype=bool), (policies.context, changed)), links.shape)
    # Contexts that an intervention can turn into each other must share one action.
    groups, group = csgraph.connected_components(links, directed=False)
    shared = np.ones((groups, actions), dtype=bool)
    np.logical_and.at(shared, group, policies.optimal)
    return np.eye(actions)[shared.argmax(axis=1)[group]] if shared.any(axis=1).all() else None


def is_fair(policies: Policies, policy: np.ndarray, attribute: str) -> bool:
    """Definition 11: given the context and the attribute, setting the attribute leaves P(decision) alone."""
    weights = policies.model.weights
    _, stratum = strata([policies.context, policies.model.actual[attribute]], len(weights))
    return all(
        np.allclose(means(chance[changed] - chance[policies.context], stratum, weights), 0, atol=1e-11)
        for changed in policies.contexts_under(attribute)
        for chance in policy.T
    )


def _check_size(policies: Policies) -> None:
    variables = policies.model.variables.values()
    submodels = sum(len(policies.problem.actions) ** 2 + len(variable.values) for variable in variables)
    # Solving a variable costs about as much as a thousand worlds, however few there are.
    if submodels * len(variables) * (len(policies.model.weights) + 1000) > MAX_STEPS:
        raise InputError(
            f"The model is too large to check by definition: the limit is {MAX_STEPS:,} steps. "
            "Use fewer variables or actions, or give only its edges."
        )
