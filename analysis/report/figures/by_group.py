"""One measure, with a row of participants for each group."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from analysis.findings.measures import Sample
from analysis.report.figures import style
from analysis.report.wording.rules import regret_unit

# Each measure's axis label, and the divisor that gives that unit.
AXES = {"regret": ("Regret ({unit})", 1), "rt": ("Mean reaction time (s)", 1000)}


def by_condition(sample: Sample, measure: str) -> Figure:
    groups = sample.groups(measure, "condition", sample.present)
    with style.canvas(_height(0.62, len(groups)), sample.dataset.simulated) as figure:
        axes = figure.subplots()
        looks = [look for look in style.condition_looks(sample.conditions) if look.name in groups]
        for row, look in enumerate(looks):
            style.swarm(axes, groups[look.name] / AXES[measure][1], row, look, 0.6)
        _frame(axes, sample, measure, sample.present)
    return figure


def by_strategy(sample: Sample, measure: str) -> Figure:
    """The two opposed strategies within each condition, and over all of them."""
    people = sample.compared.dropna(subset=measure)
    rows = [(name, people[people["condition"] == name]) for name in sample.present]
    if len(rows) > 1:
        rows.append(("all conditions", people))
    with style.canvas(_height(0.62, len(rows)), sample.dataset.simulated) as figure:
        axes = figure.subplots()
        for row, (_, group) in enumerate(rows):
            for look, offset in zip(style.STRATEGY_LOOKS, (-0.2, 0.2), strict=True):
                values = group.loc[group["strategy"] == look.name, measure].to_numpy(float)
                style.swarm(axes, values / AXES[measure][1], row + offset, look, 0.3)
            if row:
                axes.axhline(row - 0.5, color="#d0d0d0", linewidth=0.6)
        _frame(axes, sample, measure, [name for name, _ in rows])
        style.legend(figure, [look.handle for look in style.STRATEGY_LOOKS])
    return figure


def _height(per_row: float, rows: int) -> float:
    return min(0.75 + per_row * rows, 7)


def _frame(axes: Axes, sample: Sample, measure: str, names: list[str]) -> None:
    label, divisor = AXES[measure]
    # The range follows the participants: a tiny group's interval would stretch it far past them.
    axes.set(
        xlabel=label.format(unit=regret_unit(sample.dataset)),
        xlim=(0, 1.05 * sample.compared[measure].max() / divisor or 1),
    )
    name_rows(axes, names)


def name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), style.labels(names))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(left=False)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
