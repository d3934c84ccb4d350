"""A model in which one variable is a decision and others are its utilities."""

from dataclasses import dataclass

import numpy as np

from analysis.causal.scm.builder import build_model, check_known
from analysis.causal.scm.model import Model, Solution, means
from analysis.causal.scm.schema import ModelFile, blame
from stimuli.errors import InputError

# Every action is solved in every world.
MAX_WORK = 20_000_000


@dataclass(frozen=True)
class Problem:
    model: Model
    decision: str
    utilities: tuple[str, ...]

    @property
    def actions(self) -> range:
        return range(len(self.model[self.decision].values))

    def utility(self, solution: Solution) -> np.ndarray:
        """The sum of the utilities in each world."""
        return sum((self.model.numbers(name, solution) for name in self.utilities), np.zeros(1))

    def expected_utilities(self, stratum: np.ndarray, do: Solution | None = None) -> np.ndarray:
        """By stratum of worlds and by action."""
        solutions = (self.model.solve({self.decision: action, **(do or {})}) for action in self.actions)
        return np.column_stack([means(self.utility(s), stratum, self.model.weights) for s in solutions])


def roles(file: ModelFile, known: list[str]) -> tuple[str, tuple[str, ...]]:
    """The decision and the utilities, once they are known to be sound."""
    if file.decision is None or not file.utilities:
        raise InputError('Name the decision and the utilities at the top: decision = "D", utilities = ["U"].')
    for key, names in (("decision", [file.decision]), ("utilities", file.utilities)):
        with blame(key):
            for name in names:
                check_known(name, known)
    if file.decision in file.utilities:
        raise InputError(
            f"{file.decision} is both the decision and a utility. Give the utility its own node."
        )
    return file.decision, tuple(dict.fromkeys(file.utilities))


def build_problem(file: ModelFile) -> Problem:
    problem = Problem(build_model(file), *roles(file, list(file.variables)))
    for name in problem.utilities:
        if isinstance(problem.model[name].values[0], str):
            raise InputError(f"variables.{name}: A utility's values must be numbers.")
    if len(problem.actions) * len(problem.model.weights) > MAX_WORK:
        raise InputError(
            f"The model is too large to enumerate: actions times noise settings exceed the limit of "
            f"{MAX_WORK:,}. Use fewer actions or fewer random variables."
        )
    return problem
