"""Each analysis finds what was put into simulated participants, and nothing where nothing was."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from analysis.findings.battery import reported_intent
from analysis.findings.intent.inference import trends
from analysis.stats.result import direction
from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.simulated import findings_of
from tests.benchmarks.intent import SCENARIOS


def intent_tests(*args, **parameters):
    return reported_intent(findings_of(*simulate_intent(*args, **parameters)))


def recovers(result, truth, within):
    return direction(result) == np.sign(truth) and result.estimate.value == approx(truth, abs=within)


def test_the_scores_are_those_of_the_true_impulses():
    people, trials = simulate_intent(10)
    found, true = findings_of(people, trials).intent.people, trials.groupby("participant")
    assert found["counter_score"].tolist() == true["true_strong"].sum().tolist()
    assert found["follow_score"].tolist() == (50 - true["true_strong"].sum()).tolist()
    assert found["countered"].tolist() == true["true_countered"].mean().tolist()


def test_rates_and_the_regret_that_they_imply():
    findings = findings_of(
        *simulate_intent(100, conditions={"a": 0, "b": 0.3}, strong=0.8, countering=0.4, spread=0)
    )
    intent = findings.intent
    assert intent.estimate("strong_intent").value == approx(0.8, abs=0.015)
    assert recovers(findings.tests["countered:a-b"], -0.3, 0.03)
    # Following forgoes a point on a strong impulse and gains one on a weak impulse.
    assert recovers(findings.tests["intent_regret:a"], 50 * 0.6 * (0.8 - 0.2), 1.2)
    assert recovers(findings.tests["intent_regret:b"], 50 * 0.3 * (0.8 - 0.2), 1.2)


def test_an_item_whose_words_are_the_wrong_way_round_stands_out():
    people, trials = simulate_intent()
    trials["correct"] ^= trials["cue"] == "dart"
    items = findings_of(people, trials).intent.items
    assert items.loc[items["high"] < 0.5, "cue"].tolist() == ["dart"]


@pytest.mark.parametrize("traps", [{}, {"shuffle": 15, "fading": True, "lost": 0.2}])
def test_drift_learning_and_the_cost_in_time(traps):
    tests = intent_tests(150, strong=0.7, drift=-0.04, learning=0.05, cost=400, **traps)
    assert recovers(tests["intent_drift"], -4, 1)
    assert recovers(tests["countering_trend"], 5, 1)
    assert recovers(tests["countering_cost:rt"], 400, 60)
    assert recovers(tests["countering_cost:after_intent_rt"], 400, 45)


def test_slow_people_hard_items_and_practice_make_no_cost():
    findings = findings_of(*simulate_intent(60, learning=0.05))
    naive = findings.intent.trials.groupby("countered")["rt"].mean()
    assert naive[1] - naive[0] > 400
    assert not findings.tests["countering_cost:rt"].significant


@pytest.mark.parametrize("trap", [{"fading": True, "lost": 0.3}, {"shuffle": 10}])
def test_neither_dropouts_nor_the_order_of_items_make_drift(trap):
    findings = findings_of(*simulate_intent(500, **trap))
    trials = findings.intent.trials
    pooled_slope = np.polyfit(trials["trial"] / 10, 100 * trials["strong_intent"], 1)[0]
    assert abs(pooled_slope) > 1.5
    tests = trends(trials, ["all"], "strong_intent", "drift")
    assert tests["drift"].estimate.value == approx(0, abs=0.6)


def test_one_order_for_everyone_leaves_drift_open():
    assert "same order" in str(intent_tests(shuffle=0)["intent_drift"])


def test_misreporting_shows_as_drift_and_not_as_following_an_impulse():
    people, trials = simulate_intent(60, misreporting=0.3, as_written=True)
    findings = findings_of(people, trials)
    behaviour, misreports = findings.intent.people["behaviour"], people["true_misreports"].to_numpy()
    assert direction(findings.tests["intent_drift"]) == -1
    assert set(behaviour[misreports]) == {"weak_word"}
    assert (behaviour[~misreports] == "weak_word").mean() < 0.05


def test_behaviour_agrees_with_the_texts_only_where_people_did_as_they_wrote():
    honest = intent_tests(60, as_written=True, spread=0.2)["behaviour_by_strategy"]
    unrelated = intent_tests(60)["behaviour_by_strategy"]
    assert honest.significant and honest.estimate.low > 0.8
    assert not unrelated.significant and unrelated.estimate.low < 0 < unrelated.estimate.high


@pytest.mark.long
def test_each_test_holds_its_level_when_there_is_nothing():
    """Forty studies show a test that is far off. tests.benchmarks.intent measures the levels."""
    nothing, _ = SCENARIOS["chance"]
    studies = [intent_tests(seed=seed, **nothing) for seed in range(40)]
    for id in studies[0]:
        p = np.array([study[id].p for study in studies])
        assert (p < 0.05).sum() <= stats.binom.ppf(0.999, len(p), 0.05), id
        assert stats.kstest(p, "uniform").pvalue > 0.001, id
