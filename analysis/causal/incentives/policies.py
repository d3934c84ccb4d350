"""The policies of a fully specified model, and the best of them (Definition 5)."""

from collections.abc import Iterator
from math import prod

import numpy as np

from analysis.causal.scm.model import Solution, Value
from analysis.causal.scm.problem import Problem


class Policies:
    """A context is a setting of the decision's parents. A policy gives P(action) for each context."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.model = problem.model
        self.decision = self.model[problem.decision]
        self._shape = self.decision.table.shape[:-1]
        self.context = self.context_in(self.model.actual)
        # `stratum` numbers only the contexts that can arise.
        self.possible, self.stratum = np.unique(self.context, return_inverse=True)
        self.utilities = problem.expected_utilities(self.stratum)
        scale = max(abs(float(value)) for name in problem.utilities for value in self.model[name].values)
        self.tolerance = 1e-11 * scale
        # A policy is optimal when it takes only these actions. Where a context never arises, any will do.
        self.optimal = np.ones((prod(self._shape), len(problem.actions)), dtype=bool)
        self.optimal[self.possible] = self.utilities >= self.utilities.max(axis=1)[:, None] - self.tolerance

    def context_in(self, solution: Solution) -> np.ndarray:
        if not self.decision.parents:
            return np.zeros(len(self.model.weights), dtype=int)
        return np.ravel_multi_index([solution[name] for name in self.decision.parents], self._shape)

    def contexts_under(self, name: str) -> Iterator[np.ndarray]:
        """Each world's context under each intervention on `name`."""
        return (self.context_in(self.model.solve({name: n})) for n in range(len(self.model[name].values)))

    def describe(self, context: int) -> dict[str, Value]:
        positions = np.unravel_index(context, self._shape)
        return {
            name: self.model[name].values[n] for name, n in zip(self.decision.parents, positions, strict=True)
        }

    def any_optimal(self) -> np.ndarray:
        return self.optimal / self.optimal.sum(axis=1, keepdims=True)

    def stated(self) -> np.ndarray:
        """The policy that the model's own mechanism for the decision follows."""
        table = self.decision.table.reshape(self.optimal.shape)
        return table / table.sum(axis=1, keepdims=True)

    def expected_utility(self, policy: np.ndarray) -> float:
        by_context = (policy[self.possible] * self.utilities).sum(axis=1)
        return float(self.model.weights @ by_context[self.stratum])
