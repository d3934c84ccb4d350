"""These results beside the dissertation's, where the conditions are the same."""

from scipy import stats

from analysis.dataset import published
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.text import capital, label
from analysis.stats.result import Outcome, Result

NAMES = {
    "regret_by_condition": "Regret by condition",
    "rt_by_condition": "Reaction time by condition",
    "strategy_by_condition": "Four strategies by condition",
    "intent_strategy_by_condition": "Two strategies by condition",
    "regret_interaction": "Regret: condition × strategy",
    "rt_interaction": "Reaction time: condition × strategy",
}
MEASURES = {"regret": "Regret", "rt": "Reaction time"}


def blocks(findings: Findings) -> Blocks:
    if tuple(findings.conditions) != published.CONDITIONS or findings.people.empty:
        return
    tests = findings.tests
    yield Heading("Comparison with the dissertation", level=1)
    yield Paragraph(
        f"{ref('published')} sets these results beside those of the {published.ANALYSED} participants of "
        "Forney (2018). A test that is significant in one study and not in the other does not show that "
        "the studies differ."
    )
    yield Table(
        "published",
        "Published and Present Results",
        ["Test", "Published", apa.P, "These data", apa.P],
        [[_name(id), *_printed(id, printed), *_found(tests[id])] for id, printed in published.TESTS.items()],
        f"No {apa.P} value here is adjusted. The published ones are recomputed from the printed statistics, "
        "which corrects two misprints (.077 for no against strong hint, and .047 for two strategies by "
        "condition).",
    )
    yield Paragraph(
        "The dissertation also compared slopes in one regression on two groups’ mean cumulative curves. "
        "That test is not valid: it treats the points of a running total as independent, and so finds a "
        f"difference in most studies that have none. {ref('published_slopes')} repeats it for comparison "
        "only, beside the test on each participant’s own slope. No conclusion here rests on it."
    )
    yield Table(
        "published_slopes",
        "The Published Slope Test (Not Valid) and Its Replacement",
        [
            "Comparison",
            "Published\n(not valid)",
            "These data\n(not valid)",
            "These data,\nper participant",
            apa.P,
        ],
        [
            [
                capital(_pair(pair)),
                f"{apa.STATISTICS['t']}({published.SLOPE_DF}) = {apa.number(statistic)}",
                _found(tests[f"published_slope:{pair}"])[0],
                *_found(tests[f"slope:{pair}"]),
            ]
            for pair, statistic in published.SLOPE_TESTS.items()
        ],
    )


def _name(id: str) -> str:
    measure, _, pair = id.partition(":")
    return NAMES.get(id) or f"{MEASURES[measure]}: {_pair(pair)}"


def _pair(pair: str) -> str:
    return " − ".join(map(label, pair.split("-")))


def _printed(id: str, printed: tuple[tuple[int, ...], float] | None) -> list[str]:
    if printed is None:
        return ["Not significant", apa.MISSING]
    df, statistic = printed
    if len(df) == 2:
        symbol, p = "F", stats.f.sf(statistic, *df)
    elif "strategy" in id:
        symbol, p = "chi2", stats.chi2.sf(statistic, *df)
    else:
        symbol, p = "t", 2 * stats.t.sf(statistic, *df)
    return [f"{apa.STATISTICS[symbol]}({', '.join(map(str, df))}) = {apa.number(statistic)}", apa.p_value(p)]


def _found(outcome: Outcome) -> list[str]:
    if not isinstance(outcome, Result):
        return ["Not computable", apa.MISSING]
    return [
        apa.statistic(outcome),
        apa.p_value(outcome.p if outcome.p_monte_carlo is None else outcome.p_monte_carlo),
    ]
