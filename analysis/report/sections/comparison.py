"""These results beside the dissertation's, where the conditions are the same."""

from scipy import stats

from analysis.dataset import published
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.references import FORNEY
from analysis.report.text import capital, from_tests
from analysis.report.wording.names import contrast, subject
from analysis.stats.result import Result
from stimuli.plan.ids import TestId


def supplement(findings: Findings) -> Blocks:
    same = tuple(findings.present) == tuple(findings.conditions) == published.CONDITIONS
    if not (same and findings.dataset.as_published):
        return
    tests = [
        [capital(subject(id)) + from_tests(id), *_printed(result, published.TESTS[id]), *_found(result)]
        for id, result in findings.results.items()
        if id in published.TESTS
    ]
    yield Heading("Comparison with the dissertation", level=1)
    if tests:
        yield Paragraph(
            f"{ref('published')} sets these results beside those of the {published.ANALYSED} participants of "
            f"{FORNEY}. A test that is significant in one study and not in the other does not show that the "
            f"studies differ. {ref('regret')} and {ref('accuracy')} correspond to its Figures 4.5 and 4.6."
        )
    yield Table(
        "published",
        "Published and Present Results",
        ["Test", "Published", apa.P, "These data", apa.P],
        tests,
        f"No {apa.P} value here is adjusted. The published ones are recomputed from the printed statistics, "
        "which corrects two misprints (.077 for no against strong hint, and .047 for two strategies by "
        "condition).",
    )
    if slopes := _slopes(findings):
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
        slopes,
    )


def _slopes(findings: Findings) -> list[list[str]]:
    return [
        [
            contrast(id) + from_tests(id),
            f"{apa.STATISTICS['t']}({published.SLOPE_DF}) = "
            f"{apa.number(published.SLOPE_TESTS['-'.join(id.groups)])}",
            apa.statistic(result),
            *_found(valid),
        ]
        for id, result in findings.results.items()
        if id.family == "published_slope" and (valid := findings.results.get(TestId("slope", *id.groups)))
    ]


def _printed(result: Result, printed: tuple[tuple[int, ...], float] | None) -> list[str]:
    if printed is None:
        return ["Not significant", apa.MISSING]
    df, statistic = printed
    if len(df) == 2:
        symbol, p = "F", stats.f.sf(statistic, *df)
    elif result.distribution == "chi2":
        symbol, p = "chi2", stats.chi2.sf(statistic, *df)
    else:
        symbol, p = "t", 2 * stats.t.sf(statistic, *df)
    return [f"{apa.STATISTICS[symbol]}({', '.join(map(str, df))}) = {apa.number(statistic)}", apa.p_value(p)]


def _found(result: Result) -> list[str]:
    return [
        apa.statistic(result),
        apa.p_value(result.p if result.p_monte_carlo is None else result.p_monte_carlo),
    ]
