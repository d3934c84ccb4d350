"""The strategies that people reported: by condition, and how their users did."""

from functools import partial
from itertools import starmap

import numpy as np
import pandas as pd

from analysis.dataset.codes import STRATEGIES
from analysis.findings.analyse import Findings
from analysis.findings.battery import TIMES, strategy_id, strategy_order
from analysis.findings.measures import OPPOSED
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, see
from analysis.report.figures.by_group import by_strategy
from analysis.report.figures.over_trials import regret_by_strategy
from analysis.report.text import capital, counted, italic, label, listing, sentences, title, were
from analysis.report.wording import marks
from analysis.report.wording.caveats import ON_CODES, describe
from analysis.report.wording.claims import claim, compared, differs
from analysis.report.wording.names import MEASURES
from analysis.report.wording.tables import results_table, row, under
from analysis.stats.result import direction
from stimuli.plan.ids import TestId

DESCRIPTIVE = "Participants chose their own strategies, so the comparison is descriptive."


def paper(findings: Findings) -> Blocks:
    reported = findings.people["strategy"].value_counts()
    if reported.empty:
        return
    contrasts = sentences(
        _contrast(findings, "regret", "regret", ("higher", "lower")),
        _contrast(findings, "rt", "reaction times", ("longer", "shorter")),
    )
    counts = [f"{were(count)} {italic(label(str(name)))}" for name, count in reported.items()]
    mix = differs(findings, "strategy_by_condition")
    doubts = [describe(findings, each) for each in findings.caveats if each.kind in ON_CODES]
    yield Heading("Reported strategies")
    yield Paragraph(
        sentences(
            f"Of {counted(reported.sum(), 'coded account')}, {listing(counts)}{see('strategies')}.",
            mix,
            contrasts,
            "Participants chose their strategy and described it after the quiz, so these comparisons "
            f"are descriptive{see('strategy_tests')}." * bool(contrasts),
            "Each wrote one account of all the blocks, and the comparisons cover them all."
            * bool(findings.blocks and contrasts),
            # With a test to report, they stand beside it.
            *doubts * (not (mix or contrasts)),
        )
    )


def supplement(findings: Findings) -> Blocks:
    if findings.people["strategy"].isna().all():
        return
    balance = "intent_strategy_by_condition"
    yield Heading("Reported strategies")
    yield Paragraph(
        sentences(
            differs(findings, balance), _extremes(findings) if direction(findings.test(balance)) else ""
        )
    )
    yield _counts(findings)
    if findings.people["strategy"].isin(OPPOSED).any():
        yield from _comparison(findings)
        yield from _figures(findings)


def _counts(findings: Findings) -> Table:
    table = findings.strategy_counts(STRATEGIES).loc[findings.present]
    return Table(
        "strategies",
        "Reported Strategy by Condition",
        ["Condition", *map(title, STRATEGIES), "Total"],
        [
            [
                title(name),
                *(f"{n:,} ({apa.percent(n / cells.sum())})" if cells.any() else "0" for n in cells),
                f"{cells.sum():,}",
            ]
            for name, cells in (*table.iterrows(), *[("all conditions", table.sum())] * (len(table) > 1))
        ],
        "Percentages are of each row’s coded participants."
        + " Compare Table 4.1 of the dissertation, whose percentages are of each column."
        * findings.dataset.as_published,
    )


def _extremes(findings: Findings) -> str:
    table = findings.strategy_counts(OPPOSED)
    share = (table["counter_intent"] / table.sum(axis="columns")).dropna()
    return (
        f"Among those who reported either, the share of counter-intent ran from {apa.percent(share.min())} "
        f"in the {label(share.idxmin())} condition to {apa.percent(share.max())} in the "
        f"{label(share.idxmax())} condition."
    )


def _comparison(findings: Findings) -> Blocks:
    def rows(*measures: str, digits: int) -> list[list[str]]:
        ids = {
            strategy_id(findings, measure): capital(MEASURES[measure].removeprefix("the "))
            for measure in measures
        }
        return [cells for id, name in ids.items() for cells in row(findings, id, digits, name)]

    yield Heading(
        "Following and countering intent" if findings.dataset.as_published else "The two opposed strategies"
    )
    yield Paragraph(sentences(_interaction(findings, "regret"), _interaction(findings, "rt")))
    yield results_table(
        "strategy_tests",
        "Comparisons of the Intent and Counter-Intent Strategies",
        under("Intent − counter-intent", rows("regret", digits=2) + rows("slope", digits=3))
        + under("Counter-intent − intent (ms)", rows(*TIMES, digits=0)),
        f"Slopes are compared by Welch’s test, and the rest by Student’s. {DESCRIPTIVE}",
        first="Measure",
    )


def _interaction(findings: Findings, measure: str) -> str:
    id = TestId(f"{measure}_interaction")
    if not (result := findings.results.get(id)):
        return ""
    gap, where = f"the gap in {MEASURES[measure]} between the two strategies", compared(findings, result)
    return claim(
        id, result, f"{gap} varied between {where}", f"{gap} did not vary significantly between {where}"
    )


def _contrast(findings: Findings, measure: str, name: str, words: tuple[str, str]) -> str:
    id = strategy_id(findings, measure)
    result = findings.results.get(id)
    digits, unit = (0, " ms") if measure == "rt" else (2, "")

    def described(strategy: str, values: np.ndarray) -> str:
        mean, sd = apa.mean_sd(values, digits)
        return (
            f"the {label(strategy)} strategy ({italic('n')} = {len(values):,}, {apa.M} = {mean}{unit}, "
            f"{apa.SD} = {sd})"
        )

    first, second = starmap(described, findings.groups(measure, "strategy", strategy_order(measure)).items())
    return claim(
        id,
        result,
        f"those who reported {first} had {words[direction(result) < 0]} {name} than those who reported "
        f"{second}",
        f"{name} did not differ significantly between those who reported {first} and {second}",
    )


def _figures(findings: Findings) -> Blocks:
    people = findings.people[findings.people["strategy"].isin(OPPOSED)]
    dataset, comparable = findings.dataset, findings.rewarded_alike(findings.present)
    if comparable and dataset.boundaries is not None:
        curves = marks.curves(people["strategy"].value_counts())
        yield Figure(
            "strategy_regret",
            "Cumulative Regret by Reported Strategy",
            partial(regret_by_strategy, findings),
            sentences(curves, marks.boundaries(dataset), DESCRIPTIVE, marks.original(dataset, "4.7")),
        )
    for name, caption, measure, original in (
        ("strategy_regret_by_condition", "Regret", "regret", "4.8"),
        ("strategy_reaction_time", "Reaction Time", "rt", "4.9"),
    ):
        cells = people.groupby(["condition", "strategy"])[measure].count()
        if cells.any() and (comparable or measure != "regret"):
            sizes = pd.concat([cells, cells.groupby("strategy").sum()], ignore_index=True)
            yield Figure(
                name,
                f"{caption} by Condition and Reported Strategy",
                partial(by_strategy, findings, measure),
                sentences(marks.dots(sizes), DESCRIPTIVE, marks.original(dataset, original)),
            )
