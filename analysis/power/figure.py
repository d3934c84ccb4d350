"""The power curves of a plan."""

import textwrap
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.power.sizes import Plan
from analysis.report.figures.style import GREY, INK, STYLE, canvas, condition_looks, legend, wrapped
from stimuli.errors import InputError
from stimuli.support.output import staged_file
from stimuli.support.palette import COLOURS


def draw_curves(plan: Plan) -> Figure:
    """Power by group size. If there are more comparisons than colours, those with the smallest effects."""
    hardest = sorted(plan.comparisons, key=lambda comparison: abs(comparison.d.value))[: len(COLOURS)]
    shown = [comparison for comparison in plan.comparisons if comparison in hardest]
    sizes = np.unique(np.geomspace(2, plan.curve_end, 300).round())
    source = "Planned size" if plan.effects.planned else "Size of the source study"
    with canvas(3.2 + 0.15 * len(shown), plan.effects.simulated) as figure:
        axes = figure.subplots()
        axes.axhline(plan.power, color=GREY, linewidth=0.7)
        axes.axvline(plan.effects.per_group, color=GREY, linewidth=0.7, linestyle=":")
        handles = []
        for comparison, look in zip(shown, condition_looks([c.id for c in shown]), strict=True):
            axes.plot(sizes, comparison.alone.curve(sizes), color=look.colour)
            axes.plot(sizes, comparison.holm.curve(sizes), color=look.colour, linestyle="--")
            if n := comparison.holm.per_group:
                axes.plot(n, plan.power, marker=look.marker, color=look.colour, markeredgecolor=INK, zorder=3)
            needed = f"{n:,} per group" if n else "out of reach"
            name = textwrap.fill(" vs ".join(map(wrapped, comparison.label.split(" vs "))), 26)
            label = f"{name}\nd = {comparison.d.value:.2f}, {needed}"
            handles.append(Line2D([], [], color=look.colour, marker=look.marker, label=label))
        axes.legend(
            handles=[
                Line2D([], [], color=INK, label="Unadjusted"),
                Line2D([], [], color=INK, linestyle="--", label="With Holm's correction (marked sizes)"),
                Line2D([], [], color=GREY, linewidth=0.7, linestyle=":", label=source),
            ],
            loc="lower right",
        )
        axes.set(xlim=(0, plan.curve_end), xlabel="Participants analysed per group")
        axes.set(ylim=(0, 1.02), ylabel=f"Power to find ({plan.sidedness}, α = {plan.alpha:g})")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if len(shown) < len(plan.comparisons):
            axes.set_title(
                f"The {len(shown)} smallest effects of {len(plan.comparisons)}", loc="left", size=9
            )
        legend(figure, handles)
    return figure


def save_curves(plan: Plan, out: Path) -> None:
    if out.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError(f"{out}: the name of a figure must end in .png, .pdf or .svg.")
    with staged_file(out) as scratch, rc_context(STYLE):
        draw_curves(plan).savefig(scratch)
