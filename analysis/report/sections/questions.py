"""What the data say on the chapter's three research questions."""

from analysis.dataset import published
from analysis.dataset.published import NO_HINT
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Bullets, Heading, Paragraph
from analysis.report.sections import intent_answers
from analysis.report.sections.cautions import cautions
from analysis.report.sections.designs import design_changes
from analysis.report.sections.learning import TRENDS
from analysis.report.text import bold, counted, label, listing, sentences
from analysis.report.wording import by_direction, the_conditions
from analysis.stats.intervals import proportion
from analysis.stats.result import Result, direction

UNDECIDED = "These data do not decide."


def blocks(findings: Findings) -> Blocks:
    yield Heading("What the data say", level=1)
    yield Paragraph(
        "In the quiz, the word that is more strongly associated with the cue, and so the likely first "
        "impulse or intent, is always wrong. Regret is a participant’s number of wrong answers."
    )
    for question, (verdict, *reasons) in {
        "1. Can people isolate their intent?": isolable(findings) + intent_answers.isolable(findings),
        "2. Is intent reactive, unchanged by experience?": reactive(findings),
        "3. Do people learn to counter their intent unprompted?": natural(findings)
        + intent_answers.natural(findings),
    }.items():
        yield Heading(question)
        yield Paragraph(sentences(bold(verdict), *reasons))
    if warnings := cautions(findings):
        yield Heading("Read with care")
        yield Bullets(warnings)


def isolable(findings: Findings) -> list[str]:
    """A plainer hint about the first impulse can lower regret only in people who can act on it."""
    outcomes = {(a, b): findings.tests[f"regret:{a}-{b}"] for a, b in findings.pairs}
    tests = {pair: outcome for pair, outcome in outcomes.items() if isinstance(outcome, Result)}
    if not tests:
        return [
            UNDECIDED,
            "The answer rests on comparing regret between conditions, and no pair could be compared.",
        ]
    differing = [pair for pair, test in tests.items() if test.significant]
    if not differing:
        untested = len(outcomes) - len(tests)
        return [
            UNDECIDED,
            f"Only {len(tests)} of the {len(outcomes)} pairs of conditions could be compared, and none "
            "of those differed significantly in regret."
            if untested
            else "No pair of conditions differed significantly in regret.",
            _largest_gap(tests),
            "That does not show that people cannot isolate their intent: the conditions may have had no "
            "effect for another reason, or one too small for this sample to reveal.",
        ]
    differing = [pair for pair in differing if not tests[pair].welch_disagrees]
    if not differing:
        return [
            UNDECIDED,
            "Regret differed between conditions by Student’s test, but not by Welch’s, which allows "
            "unequal variances.",
        ]
    # Each pair with the condition of lower regret first.
    found = [
        (a, b)[:: -direction(tests[a, b])] for a, b in differing if not design_changes(findings, f":{a}-{b}")
    ]
    if not found:
        return [
            UNDECIDED,
            "Regret differed between conditions with the designs pooled, but that does not hold once "
            "design is adjusted for.",
        ]
    evidence = _lower_regret(findings, found)
    rank = published.CONDITIONS
    hints = [pair for pair in found if set(pair) <= set(rank)]
    asked_alike = [pair for pair in hints if len(set(pair) & set(findings.unasked)) != 1]
    if hints and not asked_alike:
        return [
            UNDECIDED,
            evidence,
            "Only one side of each such comparison was asked for its intent, so the cause may be the "
            "asking or the hint.",
        ]
    if asked_alike != hints:
        evidence = _lower_regret(findings, asked_alike)
    as_predicted = {rank.index(low) > rank.index(high) for low, high in asked_alike}
    if not as_predicted:
        return [
            "The conditions mattered, but the report cannot say why.",
            evidence,
            "These are not the dissertation’s contrasts, so their bearing on intent depends on what the "
            "conditions told people.",
        ]
    if as_predicted == {False}:
        return [
            "Not supported: the effect is reversed.",
            evidence,
            "The theory predicts the opposite, that a plainer hint about the first impulse lowers regret.",
        ]
    if as_predicted == {True, False}:
        return [
            "The evidence is mixed.",
            evidence,
            "The theory predicts that every plainer hint lowers regret.",
        ]
    return [
        "The data support this, indirectly.",
        evidence,
        "A plainer hint about the first impulse thus improved people’s choices, as it should if they can "
        "notice that impulse and act against it. Choices alone cannot tell this apart from picking the "
        "word that seems less related.",
    ]


def _lower_regret(findings: Findings, found: list[tuple[str, ...]]) -> str:
    mean = findings.people.groupby("condition")["regret"].mean()

    def described(names: list[str]) -> str:
        return f"{the_conditions(names)} ({apa.M} = {listing(apa.number(mean[name]) for name in names)})"

    clauses = [
        f"lower in {described([better])} than in {described([high for low, high in found if low == better])}"
        for better in dict.fromkeys(low for low, _ in found)
    ]
    return f"Regret was {', and '.join(clauses)}."


def _largest_gap(tests: dict[tuple[str, str], Result]) -> str:
    gaps = {pair: test.estimate for pair, test in tests.items() if test.estimate}
    (a, b), gap = max(gaps.items(), key=lambda entry: abs(entry[1].value))
    size = apa.interval(gap, between=" wrong answers, unadjusted 95% CI ")
    return f"The largest difference, {label(a)} minus {label(b)}, was {size}."


def reactive(findings: Findings) -> list[str]:
    if answer := intent_answers.reactive(findings):
        return answer
    trend = by_direction(findings, "learning", TRENDS)
    recorded = findings.trials["intent"].notna().any()
    return [
        UNDECIDED,
        "Intent was recorded without the chosen words." if recorded else "Intent itself was not recorded.",
        trend and f"Over the trials, accuracy {trend}.",
        "A change in accuracy could come from a changing impulse or from a changing response to the same "
        "impulse, and steady accuracy could hide both.",
    ]


def natural(findings: Findings) -> list[str]:
    if NO_HINT not in findings.conditions:
        return [UNDECIDED, "The answer rests on the dissertation’s no hint condition, which these data lack."]
    people = findings.people[findings.people["condition"] == NO_HINT]
    if people.empty:
        return [UNDECIDED, f"Nobody in the {label(NO_HINT)} condition was analysed."]
    level, trend = (findings.tests[f"{family}:{NO_HINT}"] for family in ("chance", "learning"))
    standing = ("not significantly different from", "above", "below")[direction(level)] + " chance"
    if not isinstance(level, Result):
        standing = "with too few participants or too little variation to test against chance"
    behaviour = (
        f"Without a hint, {apa.percent(people['accuracy'].mean())} of answers were correct, {standing}"
    )
    change = TRENDS[direction(trend)]
    behaviour += f", and accuracy {change} over the trials." if isinstance(trend, Result) else "."
    # A rise alone is not success: it may only be a return to guessing.
    succeeded = direction(level) > 0

    coded = people["strategy"].dropna()
    if coded.empty:
        verdict = "People beat chance unprompted, but these data do not say how." if succeeded else UNDECIDED
        return [verdict, behaviour, "Nobody in this condition has a coded strategy."]
    countered = int((coded == "counter_intent").sum())
    share = proportion(countered, len(coded))
    if share.high < 0.5:
        verdict = "Most do not, by their own account."
    elif share.low > 0.5:
        support = "and accuracy agrees" if succeeded else "but accuracy does not show it"
        verdict = f"Most do, by their own account{f', {support}' if isinstance(level, Result) else ''}."
    else:
        verdict = "These data do not decide whether most do."
    return [
        verdict,
        behaviour,
        f"Of {counted(len(coded), 'participant')} with a coded strategy in this condition, {countered} "
        f"({apa.percent(share.value)}, {apa.percent_interval(share)}) described going against their first "
        "impulse or choosing the weaker associate. People gave these accounts after the quiz and its "
        "feedback, so the figure is descriptive.",
    ]
