"""The participants beside the theory's agents. Under the published rule, the figure of regret does that."""

from functools import partial

import pandas as pd

from analysis.causal.quiz import RUNS
from analysis.findings.agents import Match
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, see
from analysis.report.figures.agents import MOST_PANELS, beside_agents, step
from analysis.report.text import counted, italic, label, listing, sentences, the_conditions, title
from analysis.report.wording import marks


def paper(findings: Findings) -> Blocks:
    if not (matches := _shown(findings)):
        return
    stretches = [each for match in matches for each in match.schedule]
    yield Heading("Comparison with ideal learners")
    yield Paragraph(
        sentences(
            "Two simulated Thompson samplers played the participants’ schedule of trials, rewards and "
            f"feedback {RUNS:,} times{see('agents', 'agents_by_block')}.",
            "The RDT (regret decision theory) agent learns separately for each intent, and the CDT (causal "
            "decision theory) agent sees only the positions of the two words.",
            "Their intents are assumed, not fitted: the first impulse is taken to be the strong associate on "
            "every trial, and to be marked truthfully.",
            "They read no hint, and never run out of time.",
            "They are not told when a block begins, and forget nothing." * (len(stretches) > len(matches)),
            "They learn nothing from a trial without feedback."
            * any(not each.feedback for each in stretches),
            *(_result(match, len(matches) > 1) for match in matches[:MOST_PANELS]),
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
            f"Each covers up to {counted(step(drawn), 'trial')}.",
            "Trials without a choice are left out." * (not findings.trials["answered"].all()),
            "Vertical lines part the blocks." * (len(stretches) > len(matches)),
            "Each panel is one schedule." * (len(matches) > 1),
            f"The first {len(drawn)} of {len(matches)} are drawn." * (len(matches) > len(drawn)),
        ),
    )


def supplement(findings: Findings) -> Blocks:
    matches, rows = _shown(findings), []
    for match in matches:
        for block in match.names:
            rows += [[italic(title(block))]] * (len(match.names) > 1)
            own = match.trials[match.trials["block"] == block] if len(match.names) > 1 else match.trials
            rows += [_row(title(name), *_people(own[own["condition"] == name])) for name in match.conditions]
            rows += [_row(f"{name.upper()} agent", *match.by_block(name).loc[block]) for name in match.agents]
    yield Heading("Comparison with ideal learners")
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
    return [] if all(match.is_plain for match in findings.agents) else findings.agents


def _result(match: Match, named: bool) -> str:
    shares = {name: match.by_block(name)["accuracy"] for name in match.agents}
    last, several = match.names[-1], len(match.names) > 1
    accuracy, _ = _people(match.trials[match.trials["block"] == last] if several else match.trials)
    if pd.isna(accuracy):
        return ""
    where = listing(
        [f"the {label(last)} block"] * several + [the_conditions(match.conditions)] * named or ["all"], "of"
    )
    agents = (f"the {name.upper()} agent on {apa.percent(own[last])}" for name, own in shares.items())
    people = (
        f"participants made the better choice on {apa.percent(accuracy)} of the trials that they answered"
    )
    return f"In {where}, {listing([people, *agents])}."


def _people(trials: pd.DataFrame) -> tuple[float, float]:
    who = trials["participant"]
    accuracy = trials["correct"].where(trials["answered"]).groupby(who).mean()
    return accuracy.mean(), trials["regret"].groupby(who).sum().mean()


def _row(name: str, accuracy: float, regret: float) -> list[str]:
    return [name, apa.percent(accuracy), apa.number(regret)]
