"""Graphical criteria: the incentives that some model with this diagram has."""

import networkx as nx

from analysis.causal.incentives.diagram import Diagram


def incentives(diagram: Diagram) -> dict[str, list[str]]:
    criteria = (control, response, observation, intervention)
    return {criterion.__name__: sorted(criterion(diagram)) for criterion in criteria}


def control(diagram: Diagram) -> set[str]:
    """Theorem 7: the nodes on a directed path from the decision to a utility, both ends included."""
    return _downstream(diagram) & _upstream(diagram.graph, set(diagram.utilities))


def response(diagram: Diagram) -> set[str]:
    """Theorem 10: the observations that the decision needs, and their ancestors."""
    return _upstream(diagram.graph, _requisite(diagram))


def observation(diagram: Diagram) -> set[str]:
    """Table 1: what could be known beforehand, and tells about a utility that the decision affects."""
    return _informative(diagram) - _downstream(diagram)


def intervention(diagram: Diagram) -> set[str]:
    """Table 1: the nodes with a path to a utility once needless observations are cut.

    The decision is not among them: it has no mechanism that an intervention could improve.
    """
    needless = set(diagram.graph.pred[diagram.decision]) - _requisite(diagram)
    reduced = nx.restricted_view(diagram.graph, [], [(node, diagram.decision) for node in needless])
    return _upstream(reduced, set(diagram.utilities)) - {diagram.decision}


def _requisite(diagram: Diagram) -> set[str]:
    return _informative(diagram) & set(diagram.graph.pred[diagram.decision])


def _informative(diagram: Diagram) -> set[str]:
    """The nodes d-connected to a utility below the decision, given the rest of the decision's family.

    One walk finds them all (Shachter's Bayes ball), where a d-separation test would find one.
    """
    family = {diagram.decision, *diagram.graph.pred[diagram.decision]}
    walk = nx.DiGraph()
    for parent, child in diagram.graph.edges:
        walk.add_edge((child, "down" if child in family else "up"), (parent, "up"))
        if parent not in family:
            walk.add_edges_from(((parent, heading), (child, "down")) for heading in ("up", "down"))
    starts = [(utility, "up") for utility in _downstream(diagram) & set(diagram.utilities)]
    return {node for layer in nx.bfs_layers(walk, starts) for node, _ in layer}


def _downstream(diagram: Diagram) -> set[str]:
    return {diagram.decision} | nx.descendants(diagram.graph, diagram.decision)


def _upstream(graph: nx.DiGraph, nodes: set[str]) -> set[str]:
    return set().union(*nx.bfs_layers(graph.reverse(copy=False), list(nodes)))
