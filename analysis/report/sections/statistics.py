"""The conventions that all the tests share."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph
from analysis.stats.counts import RESAMPLES, SMALL_EXPECTED


def blocks(findings: Findings) -> Blocks:
    yield Heading("Statistical analysis")
    yield Paragraph(
        "Tests are two-sided at α = .05, and their degrees of freedom come from participants, not trials. "
        f"Within each family of pairwise or per-condition tests, {apa.P} values are adjusted by Holm’s "
        f"method ({apa.P_HOLM}), and the wording follows the adjusted value; confidence intervals are "
        f"two-sided and not adjusted, so one for η² or {apa.EFFECTS['cramers_v']} can reach zero when its "
        f"test is significant. Welch’s version accompanies Student’s {apa.STATISTICS['t']} tests and the "
        f"analyses of variance. A chi-square test with an expected count below {SMALL_EXPECTED} is decided "
        f"by a Monte Carlo mid-{apa.P}, which counts ties half, from {RESAMPLES:,} tables with the same "
        "margins. A result that is not significant does not show that there is no effect: its interval "
        "gives the effects that remain plausible."
    )
