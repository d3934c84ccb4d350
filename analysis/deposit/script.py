"""The R script, with the claims that it tests and the numbers that it must arrive at."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from analysis.dataset import published
from analysis.findings.analyse import Findings
from analysis.findings.comparisons import PAIRED
from analysis.findings.plan.hypotheses import Judged
from analysis.findings.replication import Replication
from analysis.stats.means import welch
from analysis.stats.result import ALPHA, Result
from analysis.stats.verdicts import Judgement
from stimuli.plan.ids import TestId
from stimuli.tables import write_table

# The settings are a table, so that nobody's text becomes R code.
SETTINGS = (
    "family",
    "name",
    "sample",
    "measure",
    "block",
    "a",
    "b",
    "variances",
    "direction",
    "alpha",
    "bound",
    "original_t",
)

# A claim's settings, and its numbers by name.
Claim = tuple[dict[str, object], dict[str, object]]


def write_script(findings: Findings, out: Path) -> None:
    claims = list(_claims(findings))
    (out / "rerun.R").write_bytes((files(__package__) / "rerun.R").read_bytes())
    if findings.dataset.other_tasks:
        write_table(out / "other_tasks.csv", ["design"], ([id] for id in findings.dataset.other_tasks))
    write_table(out / "claims.csv", SETTINGS, ([claim.get(key) for key in SETTINGS] for claim, _ in claims))
    write_table(
        out / "reported.csv",
        (*SETTINGS[:3], "quantity", "value"),
        (
            (*(claim[key] for key in SETTINGS[:3]), *pair)
            for claim, numbers in claims
            for pair in numbers.items()
        ),
    )


def _claims(findings: Findings) -> Iterator[Claim]:
    """Those that were computable."""
    alpha = findings.plan.alpha if findings.plan else ALPHA
    yield from _verdicts("analysed", findings.hypotheses, findings.replication, alpha)
    if (wider := findings.without_exclusions).restored:
        yield from _verdicts("without_exclusions", wider.hypotheses, wider.replication, alpha)
    for id, test in findings.families("mixed").items():
        assert test.estimate
        numbers = {"log_odds": test.estimate.value, "z": test.statistic, "p": test.p, "p_holm": test.p_holm}
        yield {"family": "mixed", "name": id, "sample": "analysed", **_test(id)}, dict(numbers)


def _verdicts(
    sample: str, hypotheses: dict[str, Judged], replication: dict[TestId, Replication], alpha: float
) -> Iterator[Claim]:
    for name, judged in hypotheses.items():
        if numbers := _numbers(judged.judgement):
            rule = {"direction": judged.judgement.direction, "alpha": alpha, "bound": judged.judgement.bound}
            yield (
                {"family": "hypotheses", "name": name, "sample": sample, **_test(judged.id), **rule},
                numbers,
            )
    for id, effect in replication.items():
        if (numbers := _numbers(effect.judgement)) and (printed := published.TESTS[id]):
            rule = {"direction": "positive", "alpha": ALPHA, "original_t": printed[1]}
            numbers |= {
                "original_d": effect.original.value,
                "d33": effect.judgement.bound,
                "bf10": effect.bf10,
            }
            yield {"family": "replication", "name": id, "sample": sample, **_test(id), **rule}, numbers


def _test(id: TestId) -> dict[str, object]:
    variances = "unequal" if PAIRED.get(id.family) is welch else "equal"
    return {
        "measure": id.family,
        "block": id.block,
        "variances": variances,
        **dict(zip("ab", id.groups, strict=False)),
    }


def _numbers(judgement: Judgement) -> dict[str, object]:
    test = judgement.test
    if not (isinstance(test, Result) and (d := test.effect)):
        return {}
    shown = ("p", "p_holm", "p_two_sided_holm", "p_smaller", "p_smaller_holm", "verdict")
    return {
        **{
            "n": test.n,
            "t": test.statistic,
            "df": test.df[0],
            "d": d.value,
            "d_low": d.low,
            "d_high": d.high,
        },
        **{name: getattr(judgement, name) for name in shown},
    }
