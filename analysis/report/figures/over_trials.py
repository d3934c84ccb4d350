"""Regret and accuracy as the quiz goes on."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.causal.quiz import agent_regret
from analysis.findings.comparisons import CHANCE
from analysis.findings.measures import Sample
from analysis.report.figures import style
from analysis.report.wording.rules import regret_unit


def regret_by_condition(sample: Sample) -> Figure:
    agents = agent_regret(sample.answers.shape[1]) if sample.dataset.as_published else {}
    return _regret(sample, "condition", style.condition_looks(sample.conditions), agents)


def regret_by_strategy(sample: Sample) -> Figure:
    return _regret(sample, "strategy", style.STRATEGY_LOOKS, {})


def block_size(sample: Sample) -> int:
    """The trials that one point covers: ten, as in the dissertation, if that suits the quiz's length.

    Half as many show what happens around a boundary.
    """
    trials = sample.answers.shape[1]
    if sample.blocks and trials >= 20:
        return 5 * ceil(trials / 60)
    return ceil(trials / 5) if trials < 20 else 10 * ceil(trials / 100)


def accuracy_by_block(sample: Sample) -> Figure:
    looks = _with_members(sample, "condition", style.condition_looks(sample.conditions))
    with style.canvas(3.2, sample.dataset.simulated) as figure:
        axes = figure.subplots()
        chance = axes.axhline(CHANCE, color=style.GREY, linestyle=":", linewidth=1, label="Chance")
        length, size = sample.answers.shape[1], block_size(sample)
        shares_by_block(axes, sample.choices, "correct", looks, length, size, sample.dataset.boundaries)
        low, high = axes.get_ylim()
        axes.set(ylabel="Correct answers", ylim=(max(-0.02, min(low, 0.35)), min(1.02, max(high, 0.65))))
        style.legend(figure, [*(look.handle for look in looks), chance])
    return figure


def shares_by_block(
    axes: Axes,
    trials: pd.DataFrame,
    column: str,
    looks: Sequence[style.Look],
    length: int,
    size: int,
    boundaries: Mapping[str, int] | None = None,
) -> None:
    """Each condition's mean of a 0-or-1 column, up to `size` trials at a time over the first `length`.

    No point and no line spans one of the `boundaries`, which give each block's first trial.
    """
    starts = {name: first for name, first in (boundaries or {}).items() if first <= length}
    edges = [*(starts.values() or [1]), length + 1]
    firsts = [first for start, end in pairwise(edges) for first in _even(start, end, size)]
    names = ["–".join(map(str, sorted({first, end - 1}))) for first, end in pairwise([*firsts, length + 1])]
    breaks = [firsts.index(first) for first in edges[1:-1]]
    trials = trials[trials["trial"] <= length]
    point = np.searchsorted(firsts, trials["trial"], "right") - 1
    shares = trials.groupby(["condition", point, "participant"])[column].mean()
    found = {key: each.to_numpy() for key, each in shares.groupby(level=[0, 1])}
    for i, look in enumerate(looks):
        blocks = [found.get((look.name, block), np.array([np.nan])) for block in range(len(names))]
        mean, low, high = np.array([style.mean_and_limits(block, 1) for block in blocks]).T
        dodged = np.arange(len(names)) + (i - (len(looks) - 1) / 2) * min(0.08, 0.5 / len(looks))
        line = (np.insert(each, breaks, np.nan) for each in (dodged, mean))
        axes.plot(*line, color=look.colour, marker=look.marker, markersize=5)
        axes.vlines(dodged, low, high, color=look.colour, linewidth=1)
        for at, block in zip(dodged, blocks, strict=True):
            if len(block) < style.FEW:
                axes.plot([at] * len(block), block, ".", color=look.colour, alpha=0.45, markeredgewidth=0)
    axes.set_xticks(range(len(names)), names, rotation=45 * (len(names) > 10))
    style.boundaries(axes, {name: firsts.index(first) - 0.5 for name, first in starts.items()})
    axes.set_xlabel("Trials")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


def _even(start: int, end: int, size: int) -> list[int]:
    """The first trial of each point. Steps of `size` could leave one trial for the last."""
    count = ceil((end - start) / size)
    return [start + point * (end - start) // count for point in range(count)]


def _regret(sample: Sample, by: str, looks: Sequence[style.Look], agents: Mapping[str, np.ndarray]) -> Figure:
    """Mean curves on the left, and where each participant's own curve ends on the right."""
    trial = sample.cumulative_regret.columns.to_numpy()
    looks = _with_members(sample, by, looks)
    handles = [look.handle for look in looks]
    gap = "\n" if sample.dataset.has_hard_deadline else " "  # the unit is then too long for one line
    with style.canvas(3.6, sample.dataset.simulated) as figure:
        curves, ends = figure.subplots(1, 2, sharey=True, width_ratios=[7, np.clip(len(looks), 2, 5)])
        for i, look in enumerate(looks):
            regret = sample.cumulative_regret[sample.people[by] == look.name].to_numpy()
            mean, low, high = style.mean_and_limits(regret, trial)
            if len(regret) < style.FEW:
                curves.plot(trial, regret.T, color=look.colour, alpha=0.35, linewidth=0.7)
            else:
                curves.fill_between(trial, low, high, color=look.colour, alpha=0.18, linewidth=0)
            marked = slice(len(trial) - 1, None, -ceil(len(trial) / 5))
            curves.plot(trial, mean, color=look.colour, marker=look.marker, markersize=4.5, markevery=marked)
            style.swarm(ends, regret[:, -1], i, look, 0.7, upright=True, most=len(trial))
        for (name, regret), dashes in zip(agents.items(), ("--", ":"), strict=False):
            handles += curves.plot(
                trial, regret, dashes, color=style.INK, lw=1.2, label=f"{name.upper()} agent"
            )
        curves.set_ylim(0, min(curves.get_ylim()[1], 1.03 * len(trial)))
        curves.set(
            xlabel="Trial",
            ylabel=f"Cumulative regret{gap}({regret_unit(sample.dataset)})",
            xlim=(0, 1.02 * len(trial)),
        )
        starts = sample.dataset.boundaries or {}
        style.boundaries(curves, {name: first - 0.5 for name, first in starts.items() if first <= len(trial)})
        curves.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], nbins=7))
        ends.set(xticks=[], xlabel=f"Each participant\nat trial {len(trial)}", xlim=(-0.6, len(looks) - 0.4))
        ends.spines["left"].set_visible(False)
        ends.tick_params(left=False)
        for axes in (curves, ends):
            axes.grid(axis="y")
        style.legend(figure, handles)
    return figure


def _with_members(sample: Sample, by: str, looks: Sequence[style.Look]) -> list[style.Look]:
    return [look for look in looks if (sample.people[by] == look.name).any()]
