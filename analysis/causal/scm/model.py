"""A finite structural causal model, solved exactly by listing every setting of its noise."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from math import prod

import numpy as np

from stimuli.errors import InputError

MAX_WORLDS = 1_000_000

Value = int | float | str
# For each variable, the position of its value in every world.
Solution = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Variable:
    """`table` has one axis per parent, and a last axis with the probability of each value.

    The variable's own noise is uniform on [0, 1), and picks the value whose stretch of the cumulative
    probabilities it falls in. That makes the variable a function of its parents and its noise.
    """

    name: str
    values: tuple[Value, ...]
    parents: tuple[str, ...]
    table: np.ndarray

    @cached_property
    def _cumulative(self) -> np.ndarray:
        totals = self.table.reshape(-1, len(self.values)).cumsum(axis=1)
        return np.round(totals / totals[:, -1:], 12)

    @cached_property
    def cuts(self) -> np.ndarray:
        """Noise between two neighbouring cuts always acts alike, so it counts as one setting."""
        return np.union1d(0, self._cumulative)

    @cached_property
    def _ends(self) -> np.ndarray:
        """Where each value's stretch ends. With the rows laid end to end, one search serves every world."""
        starts = np.arange(len(self._cumulative))[:, None] * len(self.cuts)
        return (starts + np.searchsorted(self.cuts, self._cumulative)).ravel()

    def respond(self, parents: Sequence[np.ndarray], noise: np.ndarray) -> np.ndarray:
        row = np.ravel_multi_index(parents, self.table.shape[:-1]) if parents else 0
        found = np.searchsorted(self._ends, row * len(self.cuts) + noise, side="right")
        return (found % len(self.values)).astype(np.min_scalar_type(len(self.values)))

    def position(self, value: Value) -> int:
        if value not in self.values:
            raise InputError(f"{self.name} has no value {value!r}. Use one of {list(self.values)}.")
        return self.values.index(value)


class Potential:
    """A variable under an intervention. A value in `do` may be a Potential too, which nests them."""

    def __init__(self, name: str, do: Mapping[str, "Value | Potential"] | None = None) -> None:
        self.name = name
        self.do = do or {}


Event = Mapping[str | Potential, Value]


class Model:
    """A world is one setting of all the noise; `weights` holds the worlds' probabilities."""

    def __init__(self, variables: Iterable[Variable]) -> None:
        named = {variable.name: variable for variable in variables}
        order = causal_order({name: variable.parents for name, variable in named.items()})
        self.variables = {name: named[name] for name in order}
        worlds = prod(len(variable.cuts) - 1 for variable in named.values())
        if worlds > MAX_WORLDS:
            raise InputError(
                f"The model is too large to enumerate: its noise has more than {MAX_WORLDS:,} settings, "
                "which is the limit. Use fewer random variables, or fewer distinct probabilities."
            )
        self.weights = np.ones(worlds)
        self._strides = {}
        stride = 1
        for name, variable in self.variables.items():
            self._strides[name] = stride
            stride *= len(variable.cuts) - 1
            self.weights *= np.diff(variable.cuts)[self._noise(name)]
        self.actual: Solution = {}
        for name in order:
            self.actual[name] = self._respond(name, self.actual)

    def __getitem__(self, name: str) -> Variable:
        if name not in self.variables:
            raise InputError(f"The model has no variable {name!r}. It has {', '.join(self.variables)}.")
        return self.variables[name]

    def _noise(self, name: str) -> np.ndarray:
        return np.arange(len(self.weights)) // self._strides[name] % (len(self[name].cuts) - 1)

    def _respond(self, name: str, solution: Solution) -> np.ndarray:
        return self[name].respond([solution[parent] for parent in self[name].parents], self._noise(name))

    def descendants(self, names: Iterable[str]) -> set[str]:
        """These variables, and all that they can affect."""
        reached = set(names)
        for name, variable in self.variables.items():
            if reached.intersection(variable.parents):
                reached.add(name)
        return reached

    def solve(self, do: Mapping[str, int | np.ndarray]) -> Solution:
        """The submodel in which `do` fixes positions: one for all worlds, or one for each."""
        solution = dict(self.actual)
        affected = self.descendants(do)
        for name in self.variables:
            if name in do:
                solution[name] = np.broadcast_to(do[name], self.weights.shape)
            elif name in affected:
                solution[name] = self._respond(name, solution)
        return solution

    def numbers(self, name: str, solution: Solution) -> np.ndarray:
        return np.array(self[name].values, dtype=float)[solution[name]]

    def probability(self, event: Event, given: Event | None = None) -> float:
        """Observational, interventional and counterfactual queries differ only in their terms."""
        evidence = self._holds(given or {})
        if not evidence.any():
            raise InputError("The condition has probability 0, so the query has no answer.")
        return float(self.weights[evidence & self._holds(event)].sum() / self.weights[evidence].sum())

    def _holds(self, event: Event) -> np.ndarray:
        holds = np.ones(len(self.weights), dtype=bool)
        for key, value in event.items():
            term = key if isinstance(key, Potential) else Potential(key)
            holds &= self[term.name].position(value) == self._response(term)
        return holds

    def _response(self, term: Potential) -> np.ndarray:
        return self.solve({name: self._setting(name, value) for name, value in term.do.items()})[term.name]

    def _setting(self, name: str, value: Value | Potential) -> int | np.ndarray:
        if not isinstance(value, Potential):
            return self[name].position(value)
        return np.array([self[name].position(v) for v in self[value.name].values])[self._response(value)]


def causal_order(parents: Mapping[str, Iterable[str]]) -> list[str]:
    """Every name after its parents."""
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        raise InputError(
            f"There is a cycle: {' -> '.join(error.args[1])}. Remove one of its arrows."
        ) from None


def strata(columns: Iterable[np.ndarray], length: int) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct rows in sorted order. Returns where each first occurs, and every row's number."""
    first, number = np.zeros(1, dtype=int), np.zeros(length, dtype=int)
    for column in columns:
        _, first, number = np.unique(
            number * (int(column.max()) + 1) + column, return_index=True, return_inverse=True
        )
    return first, number


def means(values: np.ndarray, stratum: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted mean of `values` in each stratum."""
    return np.bincount(stratum, weights * values) / np.bincount(stratum, weights)
