"""The published effects beside the present ones."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from analysis.findings.replication import Replication
from analysis.report.figures import style
from analysis.report.figures.by_group import name_rows
from analysis.report.text import label, title
from stimuli.plan.ids import TestId
from stimuli.support.palette import BLUE

ORIGINAL, PRESENT = style.Look("Forney (2018)", style.GREY, "s"), style.Look("present study", BLUE, "o")


def forest(effects: Mapping[TestId, Replication], simulated: bool) -> Figure:
    with style.canvas(0.9 + 0.55 * len(effects), simulated) as figure:
        axes = figure.subplots()
        for row, effect in enumerate(effects.values()):
            for look, d, at in ((ORIGINAL, effect.original, row - 0.16), (PRESENT, effect.d, row + 0.16)):
                if d:
                    axes.hlines(at, d.low, d.high, color=look.colour, linewidth=1.4)
                    axes.plot(d.value, at, marker=look.marker, color=look.colour, markersize=6)
        axes.axvline(0, color=style.INK, linewidth=0.8)
        d33 = next(iter(effects.values())).judgement.bound
        bound = axes.axvline(
            d33, color=style.INK, linestyle="--", linewidth=0.8, label="Small-telescopes bound"
        )
        axes.set_xlabel("Difference in regret (Cohen’s d); above zero, the plainer hint helped")
        name_rows(axes, [f"{title(id.groups[0])} − {label(id.groups[1])}" for id in effects])
        style.legend(figure, [ORIGINAL.handle, PRESENT.handle, bound])
    return figure
