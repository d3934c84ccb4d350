"""The two measures of chapter 3, drawn by trial."""

from collections.abc import Mapping
from itertools import count, cycle, product
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analysis.causal.bandits.simulation import Performance
from stimuli.support.palette import COLOURS
from stimuli.tables import write_table

MAX_POINTS = 200


def save_figures(results: Mapping[str, Performance], title: str, folder: Path) -> None:
    regret = _figure({name: result.regret for name, result in results.items()}, title)
    regret.axes[0].set_ylabel("Mean cumulative regret")
    regret.savefig(folder / "regret.png", dpi=200)
    optimal = _figure({name: result.optimal for name, result in results.items()}, title)
    optimal.axes[0].set(ylabel="Probability of the optimal arm", ylim=(-0.02, 1.02))
    optimal.savefig(folder / "optimal-arm.png", dpi=200)


def save_curves(results: Mapping[str, Performance], path: Path) -> None:
    rows = (
        (name, trial, regret, optimal)
        for name, result in results.items()
        for trial, regret, optimal in zip(count(1), result.regret.round(4), result.optimal.round(4))
    )
    write_table(path, ["agent", "trial", "regret", "optimal"], rows)


def _figure(curves: Mapping[str, np.ndarray], title: str) -> Figure:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    lines = []
    for curve, (dashes, colour) in zip(
        curves.values(), cycle(product(("-", "--", ":"), COLOURS)), strict=False
    ):
        # Averaging neighbouring trials keeps the lines of a long run from blurring into one another.
        blocks = np.array_split(np.arange(len(curve)), min(len(curve), MAX_POINTS))
        trials, heights = [block.mean() + 1 for block in blocks], [curve[block].mean() for block in blocks]
        lines += axes.plot(trials, heights, dashes, color=colour, linewidth=1.4)
    axes.set_title(title, loc="left", parse_math=False, fontsize=11)
    axes.set_xlabel("Trial")
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    for label in figure.legend(lines, list(curves), loc="outside right upper", frameon=False).get_texts():
        label.set_parse_math(False)
    return figure
