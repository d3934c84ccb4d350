"""The participants beside the theory's agents. In the published design, the figure of regret does that."""

from functools import partial

import pandas as pd

from analysis.causal.quiz import RUNS
from analysis.findings.agents import Match
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, see
from analysis.report.figures.agents import MOST_PANELS, beside_agents
from analysis.report.text import brief_listing, italic, label, listing, sentences, title
from analysis.report.wording import marks


def paper(findings: Findings) -> Blocks:
    if not (matches := _shown(findings)):
        return
    stretches = [each for match in matches for each in match.schedule]
    yield Heading("Comparison with the theory’s agents")
    yield Paragraph(
        sentences(
            "Two simulated Thompson samplers played the participants’ schedule of trials, rewards and "
            f"feedback {RUNS:,} times{see('agents', 'agents_by_block')}.",
            "The RDT (regret decision theory) agent learns separately for each intent, and the CDT (causal "
            "decision theory) agent sees only the positions of the two words.",
            "Their intents are assumed, not fitted, as the supplement sets out.",
            *map(_result, matches[:MOST_PANELS]),
            "The agents are yardsticks: resembling one does not show that people reason as it does.",
        )
    )
    drawn = matches[:MOST_PANELS]
    yield Figure(
        "agents",
        "Participants and Agents on the Same Schedule",
        partial(beside_agents, findings, drawn),
        sentences(
            marks.points(findings.people["condition"].value_counts()),
            "An agent’s points are means over its runs.",
            "Trials without a choice are left out." * (not findings.trials["answered"].all()),
            "Vertical lines part the blocks." * (len(stretches) > len(matches)),
            "Each panel is one schedule." * (len(matches) > 1),
            f"The first {len(drawn)} of {len(matches)} are drawn." * (len(matches) > len(drawn)),
        ),
    )


def supplement(findings: Findings) -> Blocks:
    if not (matches := _shown(findings)):
        return
    rows: list[list[str]] = []
    for match in matches:
        for block in match.names:
            whose = f" ({brief_listing(list(map(label, match.conditions)))})" * (len(matches) > 1)
            rows += [[italic(title(block) + whose)]] * (len(match.names) > 1)
            own = match.trials[match.trials["block"] == block] if len(match.names) > 1 else match.trials
            rows += [_row(title(name), *_people(own[own["condition"] == name])) for name in match.conditions]
            rows += [_row(f"{name.upper()} agent", *match.by_block(name).loc[block]) for name in match.agents]
    stretches = [each for match in matches for each in match.schedule]
    yield Heading("Comparison with the theory’s agents")
    yield Paragraph(
        sentences(
            "The agents’ first impulse is taken to be the strong associate on "
            "every trial, and to be marked truthfully.",
            "They read no hint, and never run out of time.",
            "They are not told when a block begins, and forget nothing." * (len(stretches) > len(matches)),
            "They learn nothing from a trial without feedback."
            * any(not each.feedback for each in stretches),
        )
    )
    yield Table(
        "agents_by_block",
        "Accuracy and Regret of Participants and Agents",
        ["Player", "Better choices", "Regret"],
        rows,
        sentences(
            "Means over participants, or over an agent’s runs.",
            "The agents follow the conditions whose schedule they played." * (len(matches) > 1),
            "A trial without a choice adds to regret, and is left out of the better choices."
            * (not findings.trials["answered"].all()),
        ),
    )


def _shown(findings: Findings) -> list[Match]:
    return [] if findings.dataset.as_published else findings.agents


def _result(match: Match) -> str:
    """On the last block."""
    last, several = match.names[-1], len(match.names) > 1
    trials = match.trials[match.trials["block"] == last] if several else match.trials
    shares = {name: _people(trials[trials["condition"] == name])[0] for name in match.conditions}
    people = [f"{apa.percent(share)} ({label(name)})" for name, share in shares.items() if pd.notna(share)]
    if not people:
        return ""
    agents = [
        f"{apa.percent(match.by_block(name).at[last, 'accuracy'])} for the {name.upper()} agent"
        for name in match.agents
    ]
    return (
        f"{f'In the {label(last)} block, the' if several else 'The'} participants’ share of better "
        f"choices was {brief_listing(people)}, beside {listing(agents)}."
    )


def _people(trials: pd.DataFrame) -> tuple[float, float]:
    who = trials["participant"]
    accuracy = trials["correct"].where(trials["answered"]).groupby(who).mean()
    return accuracy.mean(), trials["regret"].groupby(who).sum().mean()


def _row(name: str, accuracy: float, regret: float) -> list[str]:
    return [name, apa.percent(accuracy), apa.number(regret)]
