"""The participants beside the agents, with a panel for each schedule."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.findings.agents import Match
from analysis.findings.measures import Sample
from analysis.report.figures import style

DASHES = {"rdt": "--", "cdt": ":"}
MOST_PANELS = 4


def step(matches: Sequence[Match]) -> int:
    """The number of trials that a point averages."""
    longest = max(sum(each.trials for each in match.schedule) for match in matches)
    return ceil(longest / 10) if longest < 50 else 5 * ceil(longest / 100)


def beside_agents(sample: Sample, matches: Sequence[Match]) -> Figure:
    had = {name for match in matches for name in match.conditions}
    looks = [look for look in style.condition_looks(sample.conditions) if look.name in had]
    with style.canvas(0.7 + 2.4 * len(matches), sample.dataset.simulated) as figure:
        for axes, match in zip(figure.subplots(len(matches), squeeze=False)[:, 0], matches, strict=True):
            lines = _panel(
                axes, match, [look for look in looks if look.name in match.conditions], step(matches)
            )
        style.legend(figure, [*(look.handle for look in looks), *lines])
    return figure


def _panel(axes: Axes, match: Match, looks: Sequence[style.Look], size: int) -> list[Line2D]:
    edges = list(accumulate((each.trials for each in match.schedule), initial=0))
    lines = {}
    for name, before, last in zip(match.names, edges, edges[1:], strict=False):
        # No point or line crosses a boundary.
        cuts = [*range(before, last, size), last]
        for i, look in enumerate(looks):
            shift = (i - (len(looks) - 1) / 2) * min(0.1, 0.5 / len(looks)) * size
            _people(axes, match.trials[match.trials["condition"] == look.name], cuts, shift, look)
        for agent, played in match.agents.items():
            own = played.loc[before + 1 : last, "correct"]
            (lines[agent],) = axes.plot(
                own, DASHES[agent], color=style.INK, lw=1.2, label=f"{agent.upper()} agent"
            )
        if before:
            axes.axvline(before + 0.5, color=style.GREY, linewidth=0.8)
        if len(match.names) > 1:
            roomy = (last - before) / edges[-1] > 0.013 * len(name)
            axes.text(
                (before + last + 1) / 2,
                1.05,
                style.wrapped(name),
                ha="center",
                va="bottom",
                rotation=0 if roomy else 90,
            )
    axes.set(xlabel="Trial", ylabel="Better choices", xlim=(0.5, edges[-1] + 0.5), ylim=(-0.03, 1.03))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
    return list(lines.values())


def _people(axes: Axes, trials: pd.DataFrame, cuts: list[int], shift: float, look: style.Look) -> None:
    made = trials[trials["answered"]]
    shares = [
        made[made["trial"].between(before + 1, last)].groupby("participant")["correct"].mean().to_numpy()
        for before, last in pairwise(cuts)
    ]
    at = (np.array(cuts[:-1]) + cuts[1:] + 1) / 2 + shift
    mean, low, high = np.array(
        [style.mean_and_limits(own, 1) if len(own) else [np.nan] * 3 for own in shares]
    ).T
    axes.plot(at, mean, color=look.colour, marker=look.marker, markersize=4.5)
    axes.vlines(at, low, high, color=look.colour, linewidth=1)
    for x, own in zip(at, shares, strict=True):
        if len(own) < style.FEW:
            axes.plot([x] * len(own), own, ".", color=look.colour, alpha=0.45, markeredgewidth=0)
