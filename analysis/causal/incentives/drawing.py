"""Draws a diagram, with a lettered badge under each node for each of its incentives."""

from itertools import pairwise
from pathlib import Path
from textwrap import fill

import matplotlib.path
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Patch, PathPatch

from analysis.causal.incentives.diagram import Diagram
from analysis.causal.incentives.placement import Point, place
from stimuli.errors import InputError
from stimuli.support.palette import BLUE, VERMILION

FORMATS = (".png", ".svg", ".pdf")
MAX_NODES, MAX_EDGES = 50, 100
BADGES = {"control": VERMILION, "response": BLUE, "observation": "#666666", "intervention": "#00795A"}
FILLS = {"decision": "#CFE6F7", "utility": "#FBE8B0"}
# In inches, which are also the units of the axes.
COLUMN, ROW, WIDTH, HEIGHT, BADGE = 1.9, 0.95, 1.2, 0.5, 0.21


def draw(diagram: Diagram, incentives: dict[str, list[str]], out: Path) -> None:
    if out.suffix.lower() not in FORMATS:
        raise InputError(f"{out.name}: The drawing's name must end in {', '.join(FORMATS)}.")
    if len(diagram.graph) > MAX_NODES or len(diagram.graph.edges) > MAX_EDGES:
        raise InputError(
            f"The limit for a drawing is {MAX_NODES} nodes and {MAX_EDGES} edges. Leave out --out."
        )
    nodes, routes = place(diagram.graph)
    xs, ys = zip(
        *map(_inches, [*nodes.values(), *(p for route in routes.values() for p in route)]), strict=True
    )
    left, right, bottom, top = min(xs) - 0.7, max(xs) + 0.7, min(ys) - 0.6, max(ys) + 0.4
    figure = Figure(figsize=(right - left, top - bottom))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
    axes.set_axis_off()
    for (tail, head), route in routes.items():
        # Arrows into one node land apart, in the order in which they come.
        arriving = sorted(diagram.graph.pred[head], key=lambda parent: routes[parent, head][-2][1])
        landing = HEIGHT * (0.5 - (arriving.index(tail) + 1) / (len(arriving) + 1))
        _arrow(axes, [_inches(point) for point in route], landing, observed=head == diagram.decision)
    for name, point in nodes.items():
        role = "decision" if name == diagram.decision else "utility" if name in diagram.utilities else None
        _node(axes, name, _inches(point), role, [kind for kind in BADGES if name in incentives[kind]])
    key = [
        Line2D([], [], marker="o", ms=9, ls="", color=c, label=f"{k[0].upper()}: {k}")
        for k, c in BADGES.items()
    ]
    roles = [Patch(facecolor=colour, edgecolor="black", label=role) for role, colour in FILLS.items()]
    axes.legend(
        handles=key + roles, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, frameon=False, fontsize=9
    )
    figure.savefig(out, dpi=min(200, 6000 / max(figure.get_size_inches())), bbox_inches="tight")


def _inches(point: Point) -> Point:
    return point[0] * COLUMN, -point[1] * ROW


def _node(axes: Axes, name: str, centre: Point, role: str | None, kinds: list[str]) -> None:
    x, y = centre
    shape = "square,pad=0" if role else f"round,pad=0,rounding_size={HEIGHT / 2}"
    corner = (x - WIDTH / 2, y - HEIGHT / 2)
    axes.add_patch(FancyBboxPatch(corner, WIDTH, HEIGHT, boxstyle=shape, fc=FILLS.get(role or "", "white")))
    label = fill(name, 15, max_lines=3, placeholder="…")
    axes.text(x, y, label, ha="center", va="center", size=8.5, linespacing=1, parse_math=False)
    for n, kind in enumerate(kinds):
        spot = (x + BADGE * (n - (len(kinds) - 1) / 2), y - HEIGHT / 2 - BADGE / 2)
        axes.plot(*spot, marker="o", ms=12, color=BADGES[kind])
        axes.text(*spot, kind[0].upper(), ha="center", va="center_baseline", size=8, c="white", weight="bold")


def _arrow(axes: Axes, route: list[Point], landing: float, observed: bool) -> None:
    """Curves between the columns and runs level within them, so that it never crosses a node."""
    route = [*route[:-1], (route[-1][0], route[-1][1] + landing)]
    points = []
    for (x0, y0), (x1, y1) in pairwise(route):
        start, end = x0 + WIDTH / 2, x1 - WIDTH / 2 - 0.12
        points += [(start, y0), ((start + end) / 2, y0), ((start + end) / 2, y1), (end, y1)]
    shape = matplotlib.path.Path
    codes = [shape.LINETO, shape.CURVE4, shape.CURVE4, shape.CURVE4] * (len(route) - 1)
    line = shape(points, [shape.MOVETO, *codes[1:]])
    axes.add_patch(PathPatch(line, fill=False, linestyle="--" if observed else "-", color="#333333"))
    axes.arrow(*points[-1], 0.02, 0, head_width=0.07, head_length=0.1, color="#333333", linewidth=0.5)
