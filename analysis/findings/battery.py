"""Which tests run, under which ids, and which of them form a Holm family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from analysis.dataset.codes import STRATEGIES
from analysis.findings import by_block
from analysis.findings.basis import based, on_counts, on_groups, tally
from analysis.findings.comparisons import PAIRED, UNLIKE_REWARDS, one_by_one, overall, pairwise
from analysis.findings.intent import inference
from analysis.findings.intent.measures import with_intent
from analysis.findings.learning import learning
from analysis.findings.measures import DROPPED_OUT, OPPOSED, Sample, counts
from analysis.findings.ranges import within_range
from analysis.stats import linear, means
from analysis.stats.result import Outcome, Result, Tests, attempt, holm
from stimuli.plan.ids import TestId

TIMES = ("rt", "median_rt", "decision_rt")


@dataclass(frozen=True)
class Tested(Sample):
    """The analysed sample with its tests."""

    __test__ = False  # pytest would collect it by its name

    @cached_property
    def tests(self) -> Tests:
        found = (test for step in BATTERY for test in step(self).items())
        return {id: within_range(id, outcome, self.trials["trial"].max()) for id, outcome in found}

    @cached_property
    def results(self) -> dict[TestId, Result]:
        """The tests that the data could support."""
        return {id: outcome for id, outcome in self.tests.items() if isinstance(outcome, Result)}

    def test(self, family: str, *groups: str) -> Outcome:
        return self.tests[TestId(family, *groups)]

    def family(self, name: str, block: str = "") -> dict[TestId, Result]:
        """The results on conditions whose ids share this name, in one block or in the whole run."""
        return {id: test for id, test in self.families(name).items() if id.block == block}

    def families(self, *names: str) -> dict[TestId, Result]:
        """Those of any of these names, in the whole run and in every block."""
        return {id: test for id, test in self.results.items() if id.family in names and id.by == "condition"}


def attrition(sample: Sample) -> Tests:
    people = sample.dataset.randomised

    def test(lost: pd.Series, if_alike: str) -> Outcome:
        return on_counts(counts(people["condition"], lost, sample.conditions, [True, False]), if_alike)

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
    tests = Tests()
    for measure in ("regret", *TIMES):
        tests |= overall(sample, measure)
    for measure in ("regret", "slope", "rt"):
        tests |= pairwise(sample, measure)
    return tests | one_by_one(sample, "chance")


def strategies(sample: Sample) -> Tests:
    tests = {
        TestId("strategy_by_condition"): on_counts(sample.strategy_counts(STRATEGIES)),
        TestId("intent_strategy_by_condition"): on_counts(sample.strategy_counts(OPPOSED)),
    }
    for measure in ("regret", "slope", *TIMES):
        groups = sample.groups(measure, "strategy", strategy_order(measure))
        test = on_groups(PAIRED.get(measure, means.student), groups)
        tests |= holm({strategy_id(sample, measure): test})
    for measure in ("regret", "rt"):
        people = sample.compared[sample.compared["strategy"].isin(OPPOSED)].dropna(subset=measure)
        kinds = people.groupby("condition")["strategy"].nunique()
        tests[TestId(f"{measure}_interaction")] = based(
            attempt(linear.interaction, people[measure], people["condition"], people["strategy"]),
            "two_way_anova",
            tally(people["condition"], sample.conditions),
            dict.fromkeys(kinds.index[kinds < 2], "it has only one of the two strategies"),
        )
    if not sample.rewarded_alike(sample.present):
        on_regret = (
            strategy_id(sample, "regret"),
            strategy_id(sample, "slope"),
            TestId("regret_interaction"),
        )
        tests |= dict.fromkeys(on_regret, UNLIKE_REWARDS)
    return tests


def reported_intent(sample: Sample) -> Tests:
    if not (intent := sample.intent):
        return {}
    everyone = with_intent(sample.randomised_trials, sample.dataset)
    return inference.intent_tests(intent, everyone, sample.people["strategy"])


def designs(sample: Sample) -> Tests:
    """The share of wrong answers stands in for regret, because designs may differ in length."""
    if len(sample.dataset.designs) < 2:
        return {}
    people = sample.people.dropna(subset="accuracy")
    errors, condition, design = 1 - people["accuracy"], people["condition"], people["design"]

    def test(a: str, b: str) -> Outcome:
        pair = condition.isin([a, b])
        outcome = attempt(linear.adjusted_pair, errors[pair], condition[pair] == a, design[pair])
        return based(outcome, "two_way_anova", tally(condition, [a, b]))

    alone = set(condition) - set(condition[condition.groupby(design).transform("nunique") > 1])
    overall = based(
        attempt(linear.adjusted, errors, condition, design),
        "two_way_anova",
        tally(condition, sample.conditions),
        dict.fromkeys(sorted(alone), "it shares no design with another condition"),
    )
    pairs = holm({TestId("design_adjusted", *pair): test(*pair) for pair in sample.pairs})
    return {TestId("design_adjusted_by_condition"): overall} | pairs


def published_slopes(sample: Sample) -> Tests:
    if not sample.dataset.as_published:
        return {}

    def test(by: str, pair: Sequence[str]) -> Outcome:
        curves = {name: sample.cumulative_regret[sample.people[by] == name].to_numpy() for name in pair}
        return on_groups(linear.curve_slopes, curves)

    tests = {TestId("published_slope", *pair): test("condition", pair) for pair in sample.pairs}
    return holm(tests) | holm({strategy_id(sample, "published_slope"): test("strategy", OPPOSED)})


BATTERY: tuple[Callable[[Sample], Tests], ...] = (
    attrition,
    conditions,
    by_block.choices_made,
    learning,
    by_block.within_blocks,
    by_block.across_blocks,
    strategies,
    reported_intent,
    designs,
    published_slopes,
)


def strategy_order(measure: str) -> tuple[str, ...]:
    """As in the dissertation, the strategy that is expected to have the larger value comes first."""
    return OPPOSED[::-1] if measure in TIMES else OPPOSED


def strategy_id(sample: Sample, measure: str) -> TestId:
    # Conditions may bear the strategies' names, and then keep the plain id.
    prefix = "strategy_" if set(OPPOSED) <= set(sample.conditions) else ""
    return TestId(prefix + measure, *strategy_order(measure), by="strategy")
