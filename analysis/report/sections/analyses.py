"""How the tests were done, and which could not be. It names only models that gave a result."""

from analysis.findings.analyse import Findings
from analysis.findings.topics import measure_of, on_strategies
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, see
from analysis.report.text import brief_listing, capital, italic, label, link, listing, sentences
from analysis.report.wording import names
from analysis.stats.counts import RESAMPLES, SMALL_EXPECTED
from analysis.stats.result import NotComputable
from stimuli.plan.ids import TestId

T = apa.STATISTICS["t"]
TOPICS = {
    "regret": ("regret", "chance"),
    "accuracy": ("mean_accuracy", "change", "change_difference", "gain"),
    "learning": ("learning", "accuracy"),
    "reaction time": ("rt",),
    "reported intent": ("strong_intent", "countered", "countering_trend", "countering_cost", "intent_drift"),
}


def paper(findings: Findings) -> Blocks:
    results, models = findings.results.values(), _models(findings)
    yield Heading("Statistical analysis")
    yield Paragraph(
        sentences(
            f"{'Exploratory tests' if findings.plan else 'Tests'} are two-sided at α = .05." * bool(results),
            f"Conditions were compared by analysis of variance and Student’s {T} tests on one value per "
            "participant, checked by Welch’s versions."
            * bool(findings.family("regret") and findings.dataset.as_published),
            "" if findings.dataset.as_published else _by_block(findings),
            f"Within each family of tests, {apa.P} values are adjusted by Holm’s method ({apa.P_HOLM}); "
            "confidence intervals are not adjusted." * any(map(apa.is_adjusted, results)),
            _learning_model(findings) * ("logistic" in models and bool(findings.families("learning"))),
            "With participants in a single condition, no conditions were compared."
            * (len(findings.present) == 1),
            _gaps(findings),
        )
    )


def supplement(findings: Findings) -> Blocks:
    results, models = findings.results.values(), _models(findings)
    yield Heading("Statistical details")
    yield Paragraph(
        sentences(
            "The wording follows the adjusted "
            f"{apa.P} value, where there is one. A result that is not "
            "significant does not show that there is no effect: its interval gives the effects that remain "
            "plausible. Intervals are cut where their scale ends." * bool(results),
            f"Those for {apa.EFFECTS['d']}, η² and {apa.EFFECTS['cramers_v']} invert the noncentral "
            "distribution. For the last two, an interval can reach zero when its test is significant, and "
            "lie below the estimate or be missing when the groups are nearly identical."
            * bool(models & {"anova", "two_way_anova", "chi_square"}),
            f"A chi-square test with an expected count below {SMALL_EXPECTED} is decided by a Monte Carlo "
            f"mid-{apa.P}, which counts ties half, from {RESAMPLES:,} tables with the same margins."
            * any(result.p_monte_carlo is not None for result in results),
        )
    )
    if findings.intent:
        yield Paragraph(_intent(findings))
    reasons: dict[str, list[str]] = {}
    for id, outcome in _untested(findings).items():
        reasons.setdefault(label(str(outcome).replace("counter_intent", label("counter_intent"))), []).append(
            names.subject(id)
        )
    yield Table(
        "untested",
        "Tests That the Data Could Not Support",
        ["Reason", "Tests"],
        [[capital(why), capital(brief_listing(subjects, 12))] for why, subjects in reasons.items()],
        text_columns=2,
    )


def _models(findings: Findings) -> set[str]:
    return {result.basis.model for result in findings.results.values() if result.basis}


def _by_block(findings: Findings) -> str:
    student = [names.MEASURES[each] for each in ("regret", "rt") if findings.families(each)]
    return sentences(
        "Conditions were compared on one value per participant: on accuracy by Welch’s tests, which allow "
        f"unequal variances{f', and on {listing(student)} by Student’s' if student else ''}."
        * bool(findings.families("accuracy")),
        f"Block and block × condition were tested by the Welch–James method ({link('Johansen, 1980')}), a "
        "repeated-measures analysis that assumes neither sphericity nor equal variances."
        * ("welch_james" in _models(findings)),
        f"The change at a boundary was tested by paired {T} tests." * bool(findings.families("change")),
    )


def _learning_model(findings: Findings) -> str:
    compared = "; conditions were compared by Welch’s test on its coefficients"
    reported = findings.dataset.as_published and findings.family("learning_by_condition")
    return (
        "A logistic model predicted each answer from the trial number, one "
        f"{'block and ' * bool(findings.blocks)}condition at a time, with standard errors clustered by "
        f"participant{compared * bool(reported)}."
    )


def _intent(findings: Findings) -> str:
    trends = findings.family("intent_drift") or findings.family("countering_trend")
    costs = findings.family("countering_cost")
    switch = f", or to {italic('switch')}," * bool(findings.intent and findings.intent.by_mark)
    cues = findings.trials["cue"].notna().any()
    intercepts = f"an intercept for each participant{' and each cue' if cues else ''}"
    # A mark that decided every reward is no report of an intent.
    reported = bool(findings.intent and findings.intent.reporting)
    return sentences(
        f"{italic('Reported intent')} is the word that a participant marked before the final choice, and to "
        f"{italic('counter')} it{switch} is to choose the other word."
        if reported
        else f"To {italic('switch')} is to choose the word that one did not mark.",
        "Shares and scores were computed for each participant and then averaged.",
        f"Trends over the trials come from linear models with {intercepts}, so they compare people with "
        "themselves." * bool(trends),
        f"The model of the time that {'countering' if reported else 'switching'} takes has {intercepts}, and "
        "one for each trial number, which allows for practice." * bool(costs),
        f"Standard errors are clustered by participant (HC1), on {italic('n')} − 1 degrees of freedom."
        * bool(trends or costs),
    )


def _untested(findings: Findings) -> dict[TestId, NotComputable]:
    """Without the tests that had nothing to work on, such as those of an empty condition."""
    absent = set(findings.conditions) - set(findings.present)
    uncoded = findings.people["strategy"].isna().all()
    unrevealed = findings.trials["reveal_ms"].isna().all()
    return {
        id: outcome
        for id, outcome in findings.tests.items()
        if isinstance(outcome, NotComputable)
        and findings.present
        and not id.family.startswith(("randomised_", "published_", "strategy_published_"))
        and not (id.by == "condition" and absent.intersection(id.groups))
        and not (len(findings.present) == 1 and id.family.endswith(("_by_condition", "_interaction")))
        and not (uncoded and on_strategies(id))
        and not (unrevealed and measure_of(id) == "decision_rt")
    }


def _gaps(findings: Findings) -> str:
    measures = {"strategies" if on_strategies(id) else measure_of(id) for id in _untested(findings)}
    topics = [
        name for name, of in (TOPICS | {"strategies": ("strategies",)}).items() if measures.intersection(of)
    ]
    return (
        f"Some tests of {listing(topics)} were not computable from these data{see('untested')}."
        if topics
        else ""
    )
