"""A causal influence diagram with one decision (Definition 3)."""

from collections.abc import Iterable
from dataclasses import dataclass

import networkx as nx

from analysis.causal.scm.builder import check_known
from analysis.causal.scm.model import causal_order
from analysis.causal.scm.problem import Problem, build_problem, roles
from analysis.causal.scm.schema import ModelFile, blame
from stimuli.errors import InputError

MAX_NODES = 500
MAX_EDGES = 2000


@dataclass(frozen=True)
class Diagram:
    graph: nx.DiGraph
    decision: str
    utilities: tuple[str, ...]

    def __post_init__(self) -> None:
        causal_order(self.graph.pred)
        for utility, child in self.graph.out_edges(self.utilities):
            raise InputError(
                f"The utility {utility} has a child, {child}, but utilities can have none. "
                f"Make {utility} an ordinary node, with a new utility as its child."
            )

    @classmethod
    def of(cls, problem: Problem) -> "Diagram":
        variables = problem.model.variables
        edges = [(parent, name) for name, variable in variables.items() for parent in variable.parents]
        return cls(_graph(variables, edges), problem.decision, problem.utilities)


def build_diagram(file: ModelFile) -> tuple[Diagram, Problem | None]:
    """The file's diagram, and its model if it specifies one."""
    edges = [(tail, head) for tail, head in file.edges or []]
    if file.variables:
        problem = build_problem(file)
        diagram = Diagram.of(problem)
        if file.edges is not None and (odd := sorted(set(edges) ^ set(diagram.graph.edges))):
            raise InputError(
                f"edges and the variables' parents disagree about {' -> '.join(odd[0])}. "
                "Correct one of them, or leave edges out."
            )
        return diagram, problem
    if file.edges is None:
        raise InputError('There are no edges. List them as in edges = [["X", "D"], ["D", "U"]].')
    graph = _graph(file.nodes, edges)
    if len(graph) > MAX_NODES or len(edges) > MAX_EDGES:
        raise InputError(f"The diagram is over the limit of {MAX_NODES} nodes and {MAX_EDGES:,} edges.")
    with blame("edges"):
        _check_spelling(list(graph), file.nodes)
    return Diagram(graph, *roles(file, list(graph))), None


def _graph(nodes: Iterable[str], edges: list[tuple[str, str]]) -> nx.DiGraph:
    graph = nx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def _check_spelling(used: list[str], declared: list[str]) -> None:
    """A misspelt name would silently become one more node."""
    spellings: dict[str, str] = {}
    for name in used:
        if declared:
            check_known(name, declared)
        elif (other := spellings.setdefault(name.casefold(), name)) != name:
            raise InputError(
                f"{other!r} and {name!r} differ only in case. Spell them alike, "
                "or list every node in nodes = [...] if they are two."
            )
