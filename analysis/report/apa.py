"""Numbers and test results in APA 7 style."""

from math import isnan

import numpy as np

from analysis.report.text import italic, subscript
from analysis.stats.result import ALPHA, Estimate, Result

MISSING = "—"
M, SD, N, P = map(italic, ("M", "SD", "N", "p"))
P_HOLM = P + subscript("Holm")

STATISTICS = {"t": italic("t"), "F": italic("F"), "chi2": "χ²", "z": italic("z")}
EFFECTS = {
    "d": italic("d"),
    "eta_squared": "η²",
    "partial_eta_squared": "η²" + subscript("p"),
    "cramers_v": italic("V"),
    "odds_ratio": italic("OR"),
    "difference": italic("b"),
    "kappa": "κ",
}
# These cannot exceed 1, and so lose their leading zero.
BOUNDED = ("eta_squared", "partial_eta_squared", "cramers_v", "kappa", "proportion")


def number(value: float, digits: int = 2, bounded: bool = False) -> str:
    if isnan(value):
        return MISSING
    text = f"{value:z,.{digits}f}".replace("-", "−")
    return text.replace("0.", ".", 1) if bounded else text


def percent(share: float) -> str:
    return MISSING if isnan(share) else f"{number(100 * share, 0)}%"


def percent_interval(share: Estimate) -> str:
    return f"95% CI [{percent(share.low)}, {percent(share.high)}]"


def share(estimate: Estimate, of: str = "") -> str:
    """Such as 85% of trials (95% CI [83%, 87%])."""
    return percent(estimate.value) + of + (f" ({percent_interval(estimate)})" if estimate.known else "")


def share_cell(estimate: Estimate, between: str = " ") -> str:
    """Such as 85% [83%, 87%]."""
    limits = f"{between}[{percent(estimate.low)}, {percent(estimate.high)}]" if estimate.known else ""
    return percent(estimate.value) + limits


def mean_sd(values: np.ndarray, digits: int = 2) -> tuple[str, str]:
    return (
        number(values.mean(), digits) if len(values) else MISSING,
        number(values.std(ddof=1), digits) if len(values) > 1 else MISSING,
    )


def mean_and_sd(values: np.ndarray, digits: int = 2) -> str:
    """For a table's cell, such as 25.40 (4.86)."""
    mean, sd = mean_sd(values, digits)
    return f"{mean} ({sd})" if len(values) > 1 else mean


def p_value(p: float, alpha: float = ALPHA) -> str:
    if not 0.001 <= p <= 0.999:
        return "< .001" if p < 0.001 else "> .999"
    # Rounding must not carry a significant value up to .050.
    digits = next((digits for digits in range(3, 8) if (round(p, digits) < alpha) == (p < alpha)), 3)
    return number(p, digits, bounded=True)


def bayes_factor(value: float | None, equals: str = "") -> str:
    assert value is not None
    if not 0.01 <= value <= 1000:
        return "< 0.01" if value < 1 else "> 1,000"
    return equals + number(value, 2 if value < 10 else 0)


def p_clause(result: Result) -> str:
    """The p value that decides the test, named by its kind."""
    name = P_HOLM if is_adjusted(result) else P if result.p_monte_carlo is None else f"Monte Carlo mid-{P}"
    return p_is(result.deciding_p, name)


def p_is(p: float, name: str = P, alpha: float = ALPHA) -> str:
    value = p_value(p, alpha)
    return f"{name} {value}" if value[0] in "<>" else f"{name} = {value}"


def is_adjusted(result: Result) -> bool:
    return (result.family_size or 1) > 1


def statistic(result: Result) -> str:
    """Such as t(108) = 1.78."""
    df = [f"{value:.2f}".removesuffix(".00") for value in result.df]
    if result.distribution == "chi2":
        df.append(f"{N} = {result.n}")
    within = f"({', '.join(df)})" if df else ""
    return f"{STATISTICS[result.distribution]}{within} = {number(result.statistic)}"


def interval(estimate: Estimate, digits: int = 2, between: str = " ") -> str:
    """Such as 0.34 [−0.04, 0.72]. Thousands go ungrouped, since a comma parts the limits."""
    value, low, high = (
        number(value, digits, estimate.name in BOUNDED).replace(",", "")
        for value in (estimate.value, estimate.low, estimate.high)
    )
    return f"{value}{between}[{low}, {high}]" if estimate.known else value


def effect(estimate: Estimate) -> str:
    return f"{EFFECTS[estimate.name]} = {interval(estimate, between=', 95% CI ')}"


def test(result: Result) -> str:
    return f"{statistic(result)}, {p_clause(result)}"


def full(result: Result) -> str:
    return f"{test(result)}, {effect(result.effect)}" if result.effect else test(result)
