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
PANELS = {
    "countered": "Chose against their intent",
    "strong_intent": "Reported the strong associate as intent",
}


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
    with style.canvas(3.2, sample.dataset.simulated) as figure:
        for axes, (column, title) in zip(figure.subplots(1, 2, sharey=True), PANELS.items(), strict=True):
            length, starts = sample.answers.shape[1], sample.dataset.boundaries
            shares_by_block(axes, intent.trials, column, looks, length, block_size(sample), starts)
            axes.set_title(title, size="medium", pad=18 if starts else None)
            axes.set_ylim(-0.02, 1.02)
            if len(axes.get_xticks()) > 5:
                axes.tick_params(axis="x", labelrotation=45)
        figure.axes[0].set_ylabel("Share of trials")
        style.legend(figure, [look.handle for look in looks])
    return figure
