"""Sentences that follow from results. A test that was not computed gets none."""

from collections.abc import Mapping, Sequence

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.text import capital, from_tests, label, listing, sentences, the_conditions
from analysis.report.wording import names
from analysis.stats.learning import STEP
from analysis.stats.result import Result, direction
from stimuli.plan.ids import TestId

TRENDS = {1: "rose", -1: "fell", 0: "showed no significant trend"}
CHANCE = {1: "was above chance", -1: "was below chance", 0: "did not differ significantly from chance"}
# With more pairs than FEW, the text names only those that differ, and with more than MOST it counts them.
FEW, MOST = 3, 6


def claim(id: TestId, result: Result | None, if_significant: str, if_not: str) -> str:
    """One sentence with its statistics, and a second where Welch's version decides otherwise."""
    if result is None:
        return ""
    finding = f"{capital(if_significant if result.significant else if_not)}, {apa.full(result)}"
    finding += from_tests(id)
    welch = result.welch
    if isinstance(welch, Result) and result.welch_disagrees:
        return (
            f"{finding}. {names.WELCH}, which allows unequal variances, disagrees: it was "
            f"{'' if welch.significant else 'not '}significant, {apa.test(welch)}, so this result is "
            "uncertain."
        )
    # The tables show Welch's version of each t test.
    if isinstance(welch, Result) and result.distribution != "t":
        return f"{finding} (Welch’s {apa.test(welch)})."
    return f"{finding}."


def compared(findings: Findings, result: Result) -> str:
    """The conditions that a result compared, by name unless that is all of them."""
    assert result.basis
    used = result.basis.compared
    return "conditions" if used == findings.conditions else the_conditions(used)


def differs(findings: Findings, family: str, measure: str = "", block: str = "") -> str:
    """A test across conditions."""
    id = TestId(family, block=block)
    if not (result := findings.results.get(id)):
        return ""
    measure, where = measure or names.measure(id), compared(findings, result)
    return claim(
        id,
        result,
        f"{measure} differed between {where}",
        f"{measure} did not differ significantly between {where}",
    )


def pairwise(
    findings: Findings,
    family: str,
    measure: str,
    words: tuple[str, str] = ("higher", "lower"),
    few: int = FEW,
    block: str = "",
    named: bool = False,
) -> str:
    """A sentence for each pair of conditions, the significant ones first. `named` ones give the measure."""
    results, in_measure = findings.family(family, block), f" in {measure}" * named
    told = {
        id: result
        for id, result in results.items()
        if len(results) <= few or result.significant or result.welch_disagrees
    }
    if len(told) > MOST:
        differing = [id for id in told if told[id].significant]
        return (
            f"{capital(measure)} differed significantly in {len(differing):,} of the {len(results):,} pairs "
            f"of conditions that were tested{from_tests(*results)}."
        )

    def sentence(id: TestId) -> str:
        a, b = map(label, id.groups)
        return claim(
            id,
            told[id],
            f"{measure} was {words[told[id].statistic < 0]} in the {a} than in the {b} condition",
            f"the {a} and {b} conditions did not differ significantly{in_measure}",
        )

    parts = [sentence(id) for id in sorted(told, key=lambda id: not told[id].significant)]
    if rest := [id for id in results if id not in told]:
        parts.append(
            f"No {'other ' if told else ''}pair that was tested differed significantly{in_measure}"
            f"{from_tests(*rest)}."
        )
    return sentences(*parts)


def by_direction(findings: Findings, family: str, phrases: Mapping[int, str], block: str = "") -> str:
    """Group the conditions by the sign of their own test, as in "rose in the a and b conditions"."""
    results = {id: result for id, result in findings.family(family, block).items() if id.groups}
    clauses = []
    for sign, phrase in phrases.items():
        if ids := [id for id, result in results.items() if direction(result) == sign]:
            clauses.append(f"{phrase} in {_where(findings, ids, sign)}{from_tests(*ids)}")
    return listing(clauses) if len(clauses) > 2 else ", and ".join(clauses)


def trend(findings: Findings, family: str, subject: str) -> str:
    """A slope within participants: overall, and in each condition."""
    id = TestId(family)
    if not ((overall := findings.results.get(id)) and overall.estimate):
        return ""
    size = apa.interval(overall.estimate, 1, f" percentage points per {STEP} trials, 95% CI ")
    each = by_direction(findings, family, TRENDS)
    return sentences(
        f"Over the trials, {subject} {TRENDS[direction(overall)]} ({size}), "
        f"{apa.test(overall)}{from_tests(id)}.",
        each and f"It {each}.",
    )


def _where(findings: Findings, ids: Sequence[TestId], sign: int) -> str:
    if len(ids) == len(findings.conditions) > 1:
        return "each condition" if sign else "any condition"
    return the_conditions([id.groups[0] for id in ids])
