"""The participants beside the agents, with a panel for each schedule."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from analysis.findings.agents import Match
from analysis.findings.measures import Sample
from analysis.report.figures import style
from analysis.report.figures.over_trials import block_size, shares_by_block
from analysis.report.text import brief_listing, capital, label

MOST_PANELS = 4
AGENTS = {
    "rdt": style.Look("RDT agent", style.INK, "x", "RDT agent"),
    "cdt": style.Look("CDT agent", style.GREY, "+", "CDT agent"),
}


def beside_agents(sample: Sample, matches: Sequence[Match]) -> Figure:
    had = {name for match in matches for name in match.conditions}
    looks = [look for look in style.condition_looks(sample.conditions) if look.name in had]
    with style.canvas(0.7 + 2.5 * len(matches), sample.dataset.simulated) as figure:
        for axes, match in zip(figure.subplots(len(matches), squeeze=False)[:, 0], matches, strict=True):
            # Each agent's mean is drawn like a condition of one.
            played = [
                own.assign(condition=AGENTS[name].name, participant=name).reset_index(names="trial")
                for name, own in match.agents.items()
            ]
            trials = pd.concat([match.trials[match.trials["answered"]], *played], ignore_index=True)
            shown = [*(look for look in looks if look.name in match.conditions), *AGENTS.values()]
            starts = played[0].groupby("block", sort=False)["trial"].min().to_dict()
            boundaries = starts if len(starts) > 1 else None
            shares_by_block(axes, trials, "correct", shown, len(played[0]), block_size(sample), boundaries)
            axes.set(ylabel="Better choices", ylim=(-0.03, 1.03))
            if len(matches) > 1:
                whose = capital(brief_listing(list(map(label, match.conditions))))
                axes.set_title(whose, size="medium", pad=20 if boundaries else None)
        style.legend(figure, [look.handle for look in (*looks, *AGENTS.values())])
    return figure
