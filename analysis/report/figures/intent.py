"""Reported intent: the scores that it implies, and its course over the trials."""

from matplotlib.figure import Figure

from analysis.findings.intent.measures import SCORES, Intent
from analysis.findings.measures import Sample
from analysis.report.figures import style
from analysis.report.figures.by_group import name_rows
from analysis.report.figures.over_trials import block_size, shares_by_block

FOLLOW, COUNTER = style.STRATEGY_LOOKS
SCORE_LOOKS = (
    style.Look("always following", FOLLOW.colour, FOLLOW.marker),
    style.Look("as scored", style.GREY, "o"),
    style.Look("always countering", COUNTER.colour, COUNTER.marker),
)


def scores(sample: Sample, intent: Intent) -> Figure:
    """As shares of each person's trials, which may differ in number."""
    with style.canvas(min(0.8 + 0.85 * len(intent.reporting), 7), sample.dataset.simulated) as figure:
        axes = figure.subplots()
        for row, name in enumerate(intent.reporting):
            people = intent.people[intent.people["condition"] == name].dropna(subset="follow_score")
            for score, look, offset in zip(SCORES, SCORE_LOOKS, (-0.29, 0, 0.29), strict=True):
                share = people[score] / (people["follow_score"] + people["counter_score"])
                style.swarm(axes, share.to_numpy(float), row + offset, look, 0.22, most=1)
            if row:
                axes.axhline(row - 0.5, color="#d0d0d0", linewidth=0.6)
        axes.set(xlabel="Correct answers", xlim=(-0.02, 1.02))
        axes.xaxis.set_major_formatter("{x:.0%}")
        name_rows(axes, intent.reporting)
        style.legend(figure, [look.handle for look in SCORE_LOOKS])
    return figure


def over_trials(sample: Sample, intent: Intent) -> Figure:
    looks = [look for look in style.condition_looks(sample.conditions) if look.name in intent.conditions]
    panels = [(intent.trials, "countered", f"Chose against their {'mark' if intent.by_mark else 'intent'}")]
    if intent.reporting:
        panels.append((intent.reports, "strong_intent", "Reported the strong associate as intent"))
    length, size, boundaries = sample.answers.shape[1], block_size(sample), sample.dataset.boundaries
    # The blocks' names need the whole width.
    shape = (len(panels), 1) if boundaries else (1, len(panels))
    with style.canvas(0.8 + 2.4 * shape[0], sample.dataset.simulated) as figure:
        grid = figure.subplots(*shape, sharey=True, squeeze=False)
        for axes, (trials, column, title) in zip(grid.flat, panels, strict=True):
            shares_by_block(axes, trials, column, looks, length, size, boundaries)
            axes.set_title(title, size="medium", pad=20 if boundaries else None)
            axes.set_ylim(-0.02, 1.02)
            if len(axes.get_xticks()) * shape[1] > 10:
                axes.tick_params(axis="x", labelrotation=45)
        for axes in grid[:, 0]:
            axes.set_ylabel("Share of trials")
        style.legend(figure, [look.handle for look in looks])
    return figure
