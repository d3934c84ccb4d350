"""Which tests run, under which ids, and which of them form a Holm family."""

from collections.abc import Callable, Sequence

import pandas as pd

from analysis.dataset.codes import STRATEGIES
from analysis.findings.intent import inference
from analysis.findings.intent.measures import with_intent
from analysis.findings.measures import DROPPED_OUT, OPPOSED, Sample, counts
from analysis.stats import learning, linear, means
from analysis.stats.counts import chi_square
from analysis.stats.result import NotComputable, Outcome, TestId, Tests, attempt, holm

CHANCE = 0.5
TIMES = ("rt", "median_rt", "decision_rt")


def attrition(sample: Sample) -> Tests:
    people = sample.dataset.randomised

    def test(lost: pd.Series, if_alike: str) -> Outcome:
        return attempt(
            chi_square, counts(people["condition"], lost, sample.conditions, [True, False]), if_alike
        )

    dropped, excluded = people["exclusion"].isin(DROPPED_OUT), people["exclusion"] != ""
    return {
        TestId("attrition_by_condition"): test(
            dropped, f"{'everyone' if dropped.any() else 'nobody'} dropped out"
        ),
        TestId("exclusion_by_condition"): test(
            excluded, f"{'nobody' if excluded.any() else 'everyone'} was analysed"
        ),
    }


def conditions(sample: Sample) -> Tests:
    tests = {
        TestId(f"{measure}_by_condition"): attempt(
            means.anova, sample.groups(measure, "condition", sample.conditions)
        )
        for measure in ("regret", *TIMES)
    }
    for measure, test in (("regret", means.student), ("slope", means.welch), ("rt", means.student)):
        tests |= holm(
            {
                TestId(measure, a, b): attempt(test, sample.groups(measure, "condition", (a, b)))
                for a, b in sample.pairs
            }
        )
    return tests


def chance(sample: Sample) -> Tests:
    return holm(
        {
            TestId("chance", name): attempt(
                means.one_sample, sample.groups("accuracy", "condition", [name]), CHANCE
            )
            for name in sample.conditions
        }
    )


def learning_of_analysed(sample: Sample) -> Tests:
    return _learning(sample.trials, sample.conditions, "")


def learning_of_randomised(sample: Sample) -> Tests:
    return _learning(sample.randomised_trials, sample.conditions, "randomised_")


def strategies(sample: Sample) -> Tests:
    tests = {
        TestId("strategy_by_condition"): attempt(chi_square, sample.strategy_counts(STRATEGIES)),
        TestId("intent_strategy_by_condition"): attempt(chi_square, sample.strategy_counts(OPPOSED)),
    }
    for measure in ("regret", "slope", *TIMES):
        groups = sample.groups(measure, "strategy", strategy_order(measure))
        test = attempt(means.welch if measure == "slope" else means.student, groups)
        tests |= holm({strategy_id(sample, measure): test})
    for measure in ("regret", "rt"):
        people = sample.people[sample.people["strategy"].isin(OPPOSED)].dropna(subset=measure)
        tests[TestId(f"{measure}_interaction")] = attempt(
            linear.interaction, people[measure], people["condition"], people["strategy"]
        )
    return tests


def reported_intent(sample: Sample) -> Tests:
    if not (intent := sample.intent):
        return {}
    everyone = with_intent(sample.randomised_trials)
    return (
        inference.levels(intent)
        | inference.trends(intent.trials, intent.conditions, "countered", "countering_trend")
        | inference.time_costs(intent)
        | inference.trends(intent.trials, intent.conditions, "strong_intent", "intent_drift")
        | inference.trends(everyone, intent.conditions, "strong_intent", "randomised_intent_drift")
        | {TestId("behaviour_by_strategy"): inference.agreement(intent, sample.people["strategy"])}
    )


def designs(sample: Sample) -> Tests:
    """The share of wrong answers stands in for regret, because designs may differ in length."""
    if len(sample.dataset.designs) < 2:
        return {}
    errors, condition, design = (
        1 - sample.people["accuracy"],
        sample.people["condition"],
        sample.people["design"],
    )

    def test(a: str, b: str) -> Outcome:
        pair = condition.isin([a, b])
        return attempt(linear.adjusted_pair, errors[pair], condition[pair] == a, design[pair])

    pairs = holm({TestId("design_adjusted", a, b): test(a, b) for a, b in sample.pairs})
    return {
        TestId("design_adjusted_by_condition"): attempt(linear.adjusted, errors, condition, design)
    } | pairs


def published_slopes(sample: Sample) -> Tests:
    def test(by: str, pair: Sequence[str]) -> Outcome:
        curves = {name: sample.cumulative_regret[sample.people[by] == name].to_numpy() for name in pair}
        return attempt(linear.curve_slopes, curves)

    tests = {TestId("published_slope", a, b): test("condition", (a, b)) for a, b in sample.pairs}
    return holm(tests) | holm({strategy_id(sample, "published_slope"): test("strategy", OPPOSED)})


PLAN: tuple[Callable[[Sample], Tests], ...] = (
    attrition,
    conditions,
    chance,
    learning_of_analysed,
    learning_of_randomised,
    strategies,
    reported_intent,
    designs,
    published_slopes,
)


def run_tests(sample: Sample) -> Tests:
    return {id: outcome for step in PLAN for id, outcome in step(sample).items()}


def strategy_order(measure: str) -> tuple[str, ...]:
    """As in the dissertation, the strategy that is expected to have the larger value comes first."""
    return OPPOSED[::-1] if measure in TIMES else OPPOSED


def strategy_id(sample: Sample, measure: str) -> TestId:
    # Conditions may bear the strategies' names, and then keep the plain id.
    prefix = "strategy_" if set(OPPOSED) <= set(sample.conditions) else ""
    return TestId(prefix + measure, *strategy_order(measure), by="strategy")


def _learning(trials: pd.DataFrame, conditions: list[str], prefix: str) -> Tests:
    middle = (1 + trials["trial"].max()) / 2
    curves, trends = [], Tests()
    for name in conditions:
        id = TestId(f"{prefix}learning", name)
        try:
            curve = learning.fit_curve(trials[trials["condition"] == name], middle)
            trends[id] = learning.trend(curve)
            curves.append(curve)
        except NotComputable as reason:
            trends[id] = reason.with_traceback(None)
    return holm(trends) | {
        TestId(f"{prefix}accuracy_by_condition"): attempt(learning.levels_differ, curves),
        TestId(f"{prefix}learning_by_condition"): attempt(learning.slopes_differ, curves),
    }
