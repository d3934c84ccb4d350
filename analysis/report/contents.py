"""Which sections the overview, the paper and the supplement hold, and in what order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from analysis.findings.analyse import Findings
from analysis.findings.caveat import Caveat
from analysis.report.assembly import numbered, pruned, with_references
from analysis.report.blocks import Block, Blocks, Heading
from analysis.report.placement import beside_their_tests
from analysis.report.sections import (
    accounts,
    agents,
    analyses,
    block_tests,
    by_block,
    comparison,
    demographics,
    departures,
    designs,
    flow,
    front,
    hypotheses,
    intent,
    intent_behaviour,
    intent_countering,
    intent_drift,
    items,
    learning,
    method,
    mixed,
    moderators,
    provenance,
    quality,
    regret,
    replication,
    scores,
    sensitivity,
    strategies,
    strategy_coding,
    times,
)
from analysis.report.text import capital

Section = Callable[[Findings], Blocks]


def part(heading: str, *sections: Section) -> Section:
    def blocks(findings: Findings) -> Blocks:
        yield Heading(heading, level=1)
        for section in sections:
            yield from section(findings)

    return blocks


def results(heading: str, *sections: Section) -> Section:
    """A part that needs someone to analyse. Beside a plan, it is exploratory."""

    def blocks(findings: Findings) -> Blocks:
        if findings.present:
            label = f"{heading} exploratory" if findings.plan else heading
            yield from part(capital(f"{label} results".strip()), *sections)(findings)

    return blocks


def if_published(*sections: Section, otherwise: Sequence[Section]) -> Section:
    """The dissertation's design is reported as it was there, and any other block by block."""

    def blocks(findings: Findings) -> Blocks:
        for section in sections if findings.dataset.as_published else otherwise:
            yield from section(findings)

    return blocks


def if_blocks(*sections: Section, otherwise: Sequence[Section] = ()) -> Section:
    """Each block takes room in the paper, so its supplement then takes what matters less."""

    def blocks(findings: Findings) -> Blocks:
        for section in sections if findings.blocks else otherwise:
            yield from section(findings)

    return blocks


OVERVIEW = (
    front.notices,
    part(
        "What the data say",
        front.sample,
        hypotheses.overview,
        replication.overview,
        by_block.overview,
        front.caveats,
        front.questions,
        accounts.overview,
    ),
)
PAPER = (
    front.paper,
    part(
        "Method",
        flow.paper,
        demographics.paper,
        method.paper,
        scores.method,
        if_blocks(otherwise=[strategy_coding.paper]),
        analyses.paper,
        hypotheses.method,
    ),
    hypotheses.paper,
    results(
        "",
        if_published(replication.paper, regret.paper, learning.paper, otherwise=[by_block.paper]),
        if_blocks(otherwise=[mixed.paper]),
        times.paper,
        if_blocks(otherwise=[strategies.paper]),
        intent.paper,
        accounts.paper,
        agents.paper,
        scores.paper,
        moderators.paper,
        if_blocks(by_block.elsewhere),
    ),
)
SUPPLEMENT = (
    part("Participants", flow.supplement, demographics.supplement, quality.supplement),
    part(
        "Further method",
        *(each.supplement for each in (method, designs, departures)),
        if_blocks(strategy_coding.paper),
        *(each.supplement for each in (strategy_coding, analyses)),
    ),
    results(
        "further",
        if_published(otherwise=[by_block.supplement, block_tests.supplement]),
        *(each.supplement for each in (regret, learning)),
        if_blocks(mixed.paper),
        *(each.supplement for each in (mixed, times)),
        if_blocks(strategies.paper),
        strategies.supplement,
        *(each.supplement for each in (intent, intent_countering, intent_drift, intent_behaviour)),
        *(each.supplement for each in (accounts, agents, scores, items)),
    ),
    sensitivity.supplement,
    comparison.supplement,
    provenance.supplement,
)


@dataclass(frozen=True)
class Report:
    """The three documents. The page holds both of the others, with the supplement's overview on top."""

    page: list[Block]
    paper: list[Block]
    supplement: list[Block]


def compose(findings: Findings) -> Report:
    # The overview lists every caveat, and so repeats only those that explain a verdict.
    decisive = [caveat for caveat in findings.caveats if caveat.decisive]

    def written(sections: Sequence[Section], caveats: list[Caveat]) -> list[Block]:
        blocks = pruned(block for section in sections for block in section(findings))
        return list(beside_their_tests(findings, blocks, caveats))

    overview, paper, rest = numbered(
        [
            ("S", written(OVERVIEW, decisive)),
            ("", written(PAPER, findings.caveats)),
            ("S", written(SUPPLEMENT, findings.caveats)),
        ]
    )
    both = [*overview, Heading("Paper", level=0), *paper, Heading("Supplement", level=0), *rest]
    return Report(
        page=with_references([*front.opening(findings, "results"), *both]),
        paper=with_references([*front.opening(findings, "results"), *paper]),
        supplement=with_references([*front.opening(findings, "results (supplement)"), *overview, *rest]),
    )
