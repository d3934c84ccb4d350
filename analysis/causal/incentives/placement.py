"""Places a diagram's nodes in columns, from left to right, with a lane for each arrow that skips a column."""

from collections.abc import Hashable
from statistics import fmean

import networkx as nx

Point = tuple[float, float]
SWEEPS = 6


def place(graph: nx.DiGraph) -> tuple[dict[str, Point], dict[tuple[str, str], list[Point]]]:
    """Each node's column and row, and the points that each arrow passes through."""
    column = {node: n for n, nodes in enumerate(nx.topological_generations(graph)) for node in nodes}
    for node in reversed(list(column)):
        # Short arrows are easier to follow, so a node moves up to its nearest child.
        if graph.out_degree(node) > graph.in_degree(node):
            column[node] = min(column[child] for child in graph[node]) - 1
    lanes, routes = nx.DiGraph(), {}
    lanes.add_nodes_from(graph)
    for tail, head in graph.edges:
        stops = {(tail, head, n): n for n in range(column[tail] + 1, column[head])}
        column |= stops
        routes[tail, head] = [tail, *stops, head]
        nx.add_path(lanes, routes[tail, head])
    row = _rows(lanes, [[node for node in lanes if column[node] == n] for n in sorted(set(column.values()))])
    points = {node: (column[node], row[node]) for node in lanes}
    return {node: points[node] for node in graph}, {
        e: [points[n] for n in route] for e, route in routes.items()
    }


def _rows(lanes: nx.DiGraph, columns: list[list[Hashable]]) -> dict[Hashable, float]:
    """Sorting each column by where its neighbours stand removes most crossings."""
    row = {node: n - (len(nodes) - 1) / 2 for nodes in columns for n, node in enumerate(nodes)}
    for neighbours, order in [(lanes.succ, columns[::-1]), (lanes.pred, columns)] * SWEEPS:
        for nodes in order:
            pull = {node: fmean([row[other] for other in neighbours[node]] or [row[node]]) for node in nodes}
            nodes.sort(key=pull.__getitem__)
            row |= {node: n - (len(nodes) - 1) / 2 for n, node in enumerate(nodes)}
    return row
