"""The look that all figures share, and the marks they are made of."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from fontTools import subset
from matplotlib import rc_context, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from analysis.report.text import plain, title
from analysis.stats.intervals import t_margin
from stimuli.support.palette import COLOURS, VERMILION

WIDTH = 6.5  # inches: the text width of a manuscript page
INK, GREY = "#222222", "#6b6b6b"
# Markers repeat what colour says, for print in grey.
MARKERS = "os^Dv"
FEW = 5  # a smaller group is drawn as its points: its interval would flood the figure
CROWD = 300  # more dots than this are drawn fainter, and as an image inside the PDF
NAME_ROOM = 60  # the letters that fit above a whole panel

STYLE: Any = {key: value for key, value in rcParamsDefault.items() if key != "backend"} | {
    "font.size": 9,
    "text.color": INK,
    "text.parse_math": False,  # a condition may have $ in its name
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.labelpad": 6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
    "grid.color": "#e8e8e8",
    "axes.axisbelow": True,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # journals refuse the default Type 3 fonts
    "savefig.dpi": 300,
}


@dataclass(frozen=True)
class Look:
    name: str
    colour: str
    marker: str
    label: str = ""

    @property
    def handle(self) -> Line2D:
        return Line2D(
            [],
            [],
            color=self.colour,
            marker=self.marker,
            markersize=5,
            label=self.label or wrapped(self.name),
        )


STRATEGY_LOOKS = (Look("intent", VERMILION, "v"), Look("counter_intent", "#332288", "D"))


def condition_looks(conditions: Sequence[str]) -> list[Look]:
    return [
        Look(name, COLOURS[i % len(COLOURS)], MARKERS[i % len(MARKERS)], label)
        for i, (name, label) in enumerate(zip(conditions, labels(conditions), strict=True))
    ]


def wrapped(name: str) -> str:
    """A long name loses its middle, since names tend to differ at one end."""
    text = plain(title(name))
    return textwrap.fill(text if len(text) <= 62 else f"{text[:36]}…{text[-24:]}", 24)


def labels(names: Sequence[str]) -> list[str]:
    """Names that would read alike are numbered."""
    short = [wrapped(name) for name in names]
    return [f"{text} ({i})" if short.count(text) > 1 else text for i, text in enumerate(short, 1)]


@contextmanager
def canvas(height: float, simulated: bool) -> Iterator[Figure]:
    with rc_context(STYLE):
        figure = Figure(figsize=(WIDTH, height), layout="constrained")
        if simulated:
            figure.suptitle("SIMULATED DATA", color="#A32000", weight="bold", size=10, x=0.99, ha="right")
        yield figure
        # Laying out once, here, spares each saved file a trial drawing.
        figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
        figure.set_layout_engine(None)


def save(figure: Figure, stem: Path) -> None:
    with rc_context(STYLE), _lean_fonts():
        figure.savefig(stem.with_suffix(".png"), pil_kwargs={"compress_level": 3})
        figure.savefig(stem.with_suffix(".pdf"), metadata={"CreationDate": None})


@contextmanager
def _lean_fonts() -> Iterator[None]:
    """A PDF has no use for a font's layout tables, and matplotlib would spend half its time on them."""
    usual = subset.Options
    subset.Options = partial(usual, drop_tables=[*usual().drop_tables, "GSUB", "GPOS", "GDEF", "MATH"])
    try:
        yield
    finally:
        subset.Options = usual


def legend(figure: Figure, handles: list[Line2D]) -> None:
    longest = max(len(line) for handle in handles for line in str(handle.get_label()).splitlines() or [""])
    columns = min(len(handles), 5 if longest < 13 else 3)
    figure.legend(handles=handles, loc="outside lower center", ncols=columns, columnspacing=1.6)
    figure.set_figheight(figure.get_figheight() + 0.22 * np.ceil(len(handles) / columns))


def boundaries(axes: Axes, starts: Mapping[str, float]) -> None:
    """A line where each later block starts, and above the axes each block's name, cut to its room."""
    left, right = axes.get_xlim()
    edges = [left, *list(starts.values())[1:], right]
    for name, (start, end) in zip(starts, pairwise(edges), strict=False):
        if start > left:
            axes.axvline(start, color=GREY, linestyle="--", linewidth=0.8)
        text, room = plain(title(name)), max(2, int(NAME_ROOM * (end - start) / (right - left)))
        text = text if len(text) <= room else f"{text[: room // 2]}…{text[-(room // 2) :]}"
        axes.text(
            (start + end) / 2, 1.02, text, transform=axes.get_xaxis_transform(), ha="center", va="bottom"
        )


def mean_and_limits(values: np.ndarray, most: ArrayLike = np.inf) -> np.ndarray:
    """The mean over participants, who are the rows, and its limits within 0 and `most`. A few get none."""
    n, mean = len(values), values.mean(axis=0)
    margin = t_margin(values.std(axis=0, ddof=1) / np.sqrt(n), n - 1) if n >= FEW else np.nan
    return np.clip([mean, mean - margin, mean + margin], 0, most)


def swarm(
    axes: Axes,
    values: np.ndarray,
    at: float,
    look: Look,
    width: float,
    upright: bool = False,
    most: float = np.inf,
) -> None:
    """A dot for each participant, and beside them the mean with its 95% interval."""
    if not len(values):
        return
    order = slice(None, None, -1 if upright else 1)
    jitter = at + width * np.random.default_rng(0).uniform(-0.5, 0.15, len(values))
    crowded = len(values) > CROWD
    axes.plot(
        *(values, jitter)[order],
        linestyle="",
        marker="o",
        markersize=2 if crowded else 3.4,
        markeredgewidth=0,
        alpha=0.2 if crowded else 0.45,
        color=look.colour,
        rasterized=crowded,
    )
    mean, *limits = mean_and_limits(values, most)
    beside = at + 0.4 * width
    axes.plot(*(limits, [beside, beside])[order], color=INK, linewidth=1.2)
    axes.plot(
        *([mean], [beside])[order], marker=look.marker, markersize=5.5, color=look.colour, markeredgecolor=INK
    )
