"""Sentences and table rows that follow from a test's outcome."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Table
from analysis.report.text import capital, label, listing, sentences, title
from analysis.stats.result import NotComputable, Outcome, Result, direction

# With more conditions than this, the text names only the pairs that differ.
FEW = 3


def reason(outcome: NotComputable) -> str:
    return str(outcome).replace("counter_intent", label("counter_intent")).replace("_", " ")


def untested(subject: str, outcome: NotComputable) -> str:
    return f"{capital(subject)} is not computable, because {reason(outcome)}."


def claim(outcome: Outcome, subject: str, if_significant: str, if_not: str) -> str:
    """One sentence with its statistics, and a second where Welch's version decides otherwise."""
    if isinstance(outcome, NotComputable):
        return untested(subject, outcome)
    finding = f"{capital(if_significant if outcome.significant else if_not)}, {apa.full(outcome)}"
    welch = outcome.welch
    if isinstance(welch, Result) and outcome.welch_disagrees:
        return (
            f"{finding}. Welch’s version, which allows unequal variances, disagrees: it was "
            f"{'' if welch.significant else 'not '}significant, {apa.test(welch)}, so this result is "
            "uncertain."
        )
    # The tables show Welch's version of each t test.
    if welch is None or outcome.distribution == "t":
        return f"{finding}."
    if isinstance(welch, NotComputable):
        return f"{finding} (Welch’s version is not computable, because {reason(welch)})."
    return f"{finding} (Welch’s {apa.test(welch)})."


def differs(outcome: Outcome, measure: str) -> str:
    return claim(
        outcome,
        f"the test of {measure}",
        f"{measure} differed between conditions",
        f"{measure} did not differ significantly between conditions",
    )


def pairwise(
    findings: Findings,
    family: str,
    measure: str,
    words: tuple[str, str] = ("higher", "lower"),
    among: Sequence[str] | None = None,
) -> str:
    """A sentence for each pair of conditions, the significant ones first."""
    names = findings.conditions if among is None else among
    outcomes = [(a, b, findings.tests[f"{family}:{a}-{b}"]) for a, b in combinations(names, 2)]
    results = [(a, b, outcome) for a, b, outcome in outcomes if isinstance(outcome, Result)]
    few = len(names) <= FEW
    told = [pair for pair in results if few or pair[2].significant or pair[2].welch_disagrees]
    parts = [
        claim(
            result,
            "",
            f"{measure} was {words[result.statistic < 0]} in the {label(a)} than in the {label(b)} condition",
            f"the {label(a)} and {label(b)} conditions did not differ significantly",
        )
        for a, b, result in sorted(told, key=lambda pair: not pair[2].significant)
    ]
    if len(told) < len(results):
        parts.append(f"No {'other ' if told else ''}pair that could be tested differed significantly.")
    return sentences(*parts)


def by_direction(
    findings: Findings, family: str, phrases: Mapping[int, str], among: Sequence[str] | None = None
) -> str:
    """Group the conditions by the sign of their own test, as in "rose in the a and b conditions"."""
    among = findings.conditions if among is None else among
    outcomes = {name: findings.tests[f"{family}:{name}"] for name in among}
    clauses = []
    for sign, phrase in phrases.items():
        names = [
            name for name, test in outcomes.items() if isinstance(test, Result) and direction(test) == sign
        ]
        if names:
            where = "each condition" if len(names) == len(findings.conditions) > 1 else the_conditions(names)
            clauses.append(f"{phrase} in {where}")
    return ", and ".join(clauses)


def the_conditions(names: Sequence[str]) -> str:
    return f"the {listing(map(label, names))} condition{'s' if len(names) > 1 else ''}"


def pair_rows(findings: Findings, family: str, digits: int = 2) -> list[list[str]]:
    return [
        result_row(f"{title(a)} − {label(b)}", findings.tests[f"{family}:{a}-{b}"], digits)
        for a, b in findings.pairs
    ]


def result_row(name: str, outcome: Outcome, digits: int = 2) -> list[str]:
    """A row of `results_table`."""
    if isinstance(outcome, NotComputable):
        return [name, f"Not computable: {reason(outcome)}."]
    welch = outcome.welch
    effect = None if outcome.effect == outcome.estimate else outcome.effect
    return [
        name,
        apa.interval(outcome.estimate, digits, "\n") if outcome.estimate else "",
        apa.statistic(outcome),
        apa.p_value(outcome.p),
        apa.p_value(outcome.deciding_p) if apa.is_adjusted(outcome) else "",
        apa.interval(effect, between="\n") if effect else "",
        f"{apa.statistic(welch)}\n{apa.p_clause(welch)}" if isinstance(welch, Result) else "",
    ]


def results_table(
    name: str,
    caption: str,
    rows: Sequence[Sequence[str]],
    note: str,
    first: str = "Comparison",
    estimate: str = "Difference",
    effect: str = "d",
) -> Table:
    """A table of tests, without the columns that none of them fills."""
    header = [
        first,
        f"{estimate}\n[95% CI]",
        "Test",
        apa.P,
        apa.P_HOLM,
        f"{apa.EFFECTS[effect]}\n[95% CI]",
        "Welch’s version",
    ]
    full = [row for row in rows if len(row) == len(header)]
    kept = [i for i in range(len(header)) if i in (0, 2) or any(row[i] for row in full)]
    rows = [[row[i] for i in kept] if len(row) == len(header) else row for row in rows]
    return Table(name, caption, [header[i] for i in kept], rows, note)
