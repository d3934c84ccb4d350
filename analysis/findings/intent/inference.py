"""The tests on reported intent, under their ids."""

from dataclasses import replace
from itertools import combinations

import pandas as pd

from analysis.findings.basis import based, on_counts, on_groups, tally
from analysis.findings.intent.behaviour import comparable
from analysis.findings.intent.measures import Intent, unpaid_marks
from analysis.stats import means
from analysis.stats.agreement import kappa
from analysis.stats.learning import STEP
from analysis.stats.result import Estimate, Outcome, Result, Tests, attempt, holm
from analysis.stats.within import within_slope
from stimuli.plan.ids import TestId

TIMES = ("rt", "after_intent_rt")


def intent_tests(intent: Intent, everyone: pd.DataFrame, written: pd.Series) -> Tests:
    """`everyone` has the marked trials of all who were randomised, and `written` the strategy codes."""
    tests = levels(intent) | trends(intent.trials, intent.conditions, "countered", "countering_trend")
    tests |= time_costs(intent)
    if names := intent.reporting:
        tests |= trends(intent.reports, names, "strong_intent", "intent_drift")
        tests |= trends(unpaid_marks(everyone), names, "strong_intent", "randomised_intent_drift")
    # The written codes speak of impulses, which a switch from a paid mark does not show.
    return tests if intent.by_mark else tests | {TestId("behaviour_by_strategy"): agreement(intent, written)}


def levels(intent: Intent) -> Tests:
    """Tests on one value per participant."""

    def groups(measure: str, *names: str) -> means.Groups:
        people = intent.people.dropna(subset=measure)
        return {name: people.loc[people["condition"] == name, measure].to_numpy(float) for name in names}

    tests = Tests()
    if names := intent.reporting:
        reporters = intent.people.dropna(subset="strong_intent")
        outcome = attempt(means.one_sample, {"whole": reporters["strong_intent"].to_numpy(float)}, 0.5)
        tests[TestId("strong_intent")] = based(outcome, "one_sample", tally(reporters["condition"], names))
        tests |= holm(
            {
                TestId("intent_regret", name): on_groups(means.one_sample, groups("intent_regret", name), 0)
                for name in names
            }
        )
        tests[TestId("strong_intent_by_condition")] = on_groups(means.anova, groups("strong_intent", *names))
    tests[TestId("countered_by_condition")] = on_groups(means.anova, groups("countered", *intent.conditions))
    return tests | holm(
        {
            TestId("countered", a, b): on_groups(means.student, groups("countered", a, b))
            for a, b in combinations(intent.conditions, 2)
        }
    )


def trends(trials: pd.DataFrame, conditions: list[str], measure: str, family: str) -> Tests:
    """In percentage points per STEP trials, overall and in each condition, as one Holm family.

    Each person is compared with themselves, so that who is missing from later trials makes no trend, and
    each cue has its own level, so that the order of the items makes none.
    """
    trials = (
        trials[["participant", "condition", "cue"]]
        .astype("category")
        .assign(percent=100 * trials[measure], steps=trials["trial"] / STEP)
    )
    groups = {TestId(family): trials}
    if len(conditions) > 1:
        groups |= {TestId(family, name): trials[trials["condition"] == name] for name in conditions}
    same_order = "everyone met the cues in the same order"
    return holm(
        {
            id: _within(group, list(id.groups) or conditions, "percent", "steps", ["cue"], same_order)
            for id, group in groups.items()
        }
    )


def time_costs(intent: Intent) -> Tests:
    """Countered minus followed trials, in ms, apart from slow people, hard cues and practice."""
    tied = "the cue or the trial number alone tells when people countered"
    return holm(
        {
            TestId("countering_cost", time): _within(
                intent.trials, intent.conditions, time, "countered", ["cue", "trial"], tied
            )
            for time in TIMES
        }
    )


def agreement(intent: Intent, written: pd.Series) -> Outcome:
    """Whether behaviour and the written strategy are related, with Cohen's kappa as the estimate."""
    both = comparable(intent.people["behaviour"], written)
    table = pd.crosstab(both["written"], both["behaviour"])
    outcome = on_counts(table, "everyone behaved alike")
    if isinstance(outcome, Result) and (found := kappa(both["behaviour"], both["written"])):
        return replace(outcome, estimate=Estimate("kappa", found.kappa, found.low, found.high))
    return outcome


def _within(
    trials: pd.DataFrame, conditions: list[str], y: str, x: str, controls: list[str], if_tied: str
) -> Outcome:
    """A slope within participants, which uses only those whose `x` varies."""
    by_person = trials.dropna(subset=y).groupby("participant")
    used = by_person["condition"].first()[by_person[x].min() < by_person[x].max()]
    sizes = tally(used.astype("str"), list(dict.fromkeys([*conditions, *used])))
    outcome = attempt(within_slope, trials, y, x, controls, if_tied)
    return based(outcome, "within_slope", sizes)
