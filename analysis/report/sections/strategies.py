"""The strategies that people reported: by condition, and how their users did."""

from functools import partial
from itertools import starmap

import numpy as np

from analysis.dataset.codes import STRATEGIES
from analysis.findings.analyse import Findings
from analysis.findings.battery import strategy_id, strategy_order
from analysis.findings.measures import OPPOSED
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, ref
from analysis.report.figures.by_group import by_strategy
from analysis.report.figures.over_trials import regret_by_strategy
from analysis.report.sections import regret, times
from analysis.report.text import capital, italic, label, sentences, title
from analysis.report.wording import claim, differs, result_row, results_table
from analysis.stats.result import direction

DESCRIPTIVE = "Participants chose their own strategies, so the comparison is descriptive."


def blocks(findings: Findings) -> Blocks:
    if findings.people["strategy"].isna().all():
        return
    tests = findings.tests
    yield Heading("Reported strategies")
    yield Paragraph(
        sentences(
            f"{ref('strategies')} counts the strategies that participants reported.",
            differs(tests["strategy_by_condition"], "the mix of the four strategies"),
            differs(tests["intent_strategy_by_condition"], "the balance between intent and counter-intent"),
            _extremes(findings) if direction(tests["intent_strategy_by_condition"]) else "",
        )
    )
    yield _counts(findings)
    if not findings.people["strategy"].isin(OPPOSED).any():
        yield Paragraph(
            "Nobody reported the intent or the counter-intent strategy, so their comparison is not "
            "computable."
        )
        return
    yield from _comparison(findings)
    yield from _figures(findings)


def _counts(findings: Findings) -> Table:
    table = findings.strategy_counts(STRATEGIES)
    return Table(
        "strategies",
        "Reported Strategy by Condition",
        ["Condition", *map(title, STRATEGIES), "Total"],
        [
            [
                title(name),
                *(f"{n:,} ({apa.percent(n / row.sum())})" if row.any() else "0" for n in row),
                f"{row.sum():,}",
            ]
            for name, row in (*table.iterrows(), ("all conditions", table.sum()))
        ],
        "Percentages are of each row’s coded participants. Compare Table 4.1 of the dissertation, whose "
        "percentages are of each column.",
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
    yield Heading("Following and countering intent")
    yield Paragraph(
        sentences(
            "These comparisons are descriptive. Participants chose their strategy and described it after "
            "the quiz and its feedback, so a difference does not show that the strategy caused it.",
            _contrast(findings, "regret", "regret", ("higher", "lower")),
            _contrast(findings, "rt", "reaction times", ("longer", "shorter")),
            f"{ref('strategy_tests')} adds the other measures.",
        )
    )
    yield Paragraph(
        sentences(
            *(
                claim(
                    findings.tests[f"{measure}_interaction"],
                    f"the interaction of condition and strategy in {name}",
                    f"the gap in {name} between the two strategies varied with the condition",
                    f"the gap in {name} between the two strategies did not vary significantly with the "
                    "condition",
                )
                for measure, name in (("regret", "regret"), ("rt", "reaction time"))
            )
        )
    )

    def row(measure: str, name: str, digits: int) -> list[str]:
        return result_row(capital(name), findings.tests[strategy_id(findings, measure)], digits)

    yield results_table(
        "strategy_tests",
        "Comparisons of the Intent and Counter-Intent Strategies",
        [
            [italic("Intent − counter-intent")],
            row("regret", "regret", 2),
            row("slope", "slope of regret", 3),
            [italic("Counter-intent − intent (ms)")],
            *(
                row(measure, name, 0)
                for measure, name in times.NAMES.items()
                if measure == "rt" or measure in times.recorded(findings)
            ),
        ],
        f"Slopes are compared by Welch’s test, and the rest by Student’s. {DESCRIPTIVE}",
        first="Measure",
    )


def _contrast(findings: Findings, measure: str, name: str, words: tuple[str, str]) -> str:
    outcome = findings.tests[strategy_id(findings, measure)]
    digits, unit = (0, " ms") if measure == "rt" else (2, "")

    def described(strategy: str, values: np.ndarray) -> str:
        mean, sd = apa.mean_sd(values, digits)
        return (
            f"the {label(strategy)} strategy ({italic('n')} = {len(values):,}, {apa.M} = {mean}{unit}, "
            f"{apa.SD} = {sd})"
        )

    first, second = starmap(described, findings.groups(measure, "strategy", strategy_order(measure)).items())
    return claim(
        outcome,
        f"the comparison of {name} between the two strategies",
        f"those who reported {first} had {words[direction(outcome) < 0]} {name} than those who reported "
        f"{second}",
        f"{name} did not differ significantly between those who reported {first} and {second}",
    )


def _figures(findings: Findings) -> Blocks:
    timed = findings.people.loc[findings.people["strategy"].isin(OPPOSED), "rt"].notna().any()
    yield Paragraph(
        f"{ref('strategy_regret')} follows the two strategies over the trials, and "
        f"{ref('strategy_regret_by_condition')} shows their regret within each condition"
        + (f"; {ref('strategy_reaction_time')} shows their reaction times." if timed else ".")
    )
    yield Figure(
        "strategy_regret",
        "Cumulative Regret by Reported Strategy",
        partial(regret_by_strategy, findings),
        f"{regret.CURVES} {DESCRIPTIVE} Compare Figure 4.7 of the dissertation.",
    )
    yield Figure(
        "strategy_regret_by_condition",
        "Regret by Condition and Reported Strategy",
        partial(by_strategy, findings, "regret"),
        f"{times.DOTS} {DESCRIPTIVE} Compare Figure 4.8 of the dissertation.",
    )
    if timed:
        yield Figure(
            "strategy_reaction_time",
            "Reaction Time by Condition and Reported Strategy",
            partial(by_strategy, findings, "rt"),
            f"{times.DOTS} {DESCRIPTIVE} Compare Figure 4.9 of the dissertation.",
        )
