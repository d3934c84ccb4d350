"""From files to result ids. Expected values come from R 4.2, with the package sandwich."""

import pandas as pd
import pytest
from pytest import approx

import analysis
from analysis.stats.result import Estimate, NotComputable, Result, as_json, direction
from tests.analysis.simulated import findings_of, simulate, write
from tests.benchmarks.calibration import rates, rejections

ANSWERS = {
    "no_hint": ["00101101", "01001011", "00010111", "10011110"],
    "strong_hint": ["11011101", "01110110", "10101001", "11110111", "01101100"],
}


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    people = [(f"p{digits}", name, digits) for name, group in ANSWERS.items() for digits in group]
    trials = [
        (who, trial, digit, 1000 * trial, 400, trial == 7, trial == 8)
        for who, _, digits in people
        for trial, digit in enumerate(digits, 1)
    ]
    folder = write(
        tmp_path_factory.mktemp("data"),
        pd.DataFrame(people, columns=["participant", "condition", "digits"]),
        pd.DataFrame(
            trials,
            columns=["participant", "trial", "correct", "rt_ms", "reveal_ms", "timed_out", "interrupted"],
        ),
    )
    return analysis.analyse(analysis.load(folder))


def test_late_and_interrupted_trials_count_for_regret_but_not_for_times(findings):
    person = findings.people.loc["p00101101"]
    assert person[["regret", "rt", "median_rt", "decision_rt"]].tolist() == [4, 3500, 3500, 3100]
    # coef(lm(cumsum(wrong) ~ trial))[2]
    assert person["slope"] == approx(0.4047619)


@pytest.mark.parametrize(
    ("id", "statistic", "df", "p"),
    [
        # t.test(regret ~ condition, var.equal = TRUE)
        ("regret:no_hint-strong_hint", 1.3636185, 7, 0.2149165),
        # t.test(slope ~ condition)
        ("slope:no_hint-strong_hint", 0.7659505, 6.1680341, 0.4719912),
        # summary(lm(mean_cumulative_regret ~ trial * is_no_hint))
        ("published_slope:no_hint-strong_hint", 1.21751566, 12, 0.24680856),
        # t.test(accuracy, mu = .5)
        ("chance:strong_hint", 2.057983, 4, 0.108701),
        # m <- glm(correct ~ I((trial - 4.5) / 10), binomial); vcovCL(m, ~participant, type = "HC1")
        ("learning:no_hint", 2.292625, 3, 0.1057012),
        ("learning:strong_hint", -4.2848333, 4, 0.01279848),
    ],
)
def test_ids(findings, id, statistic, df, p):
    row = findings.table.loc[id]
    assert (row["statistic"], row["df"], row["p"]) == approx((statistic, df, p), rel=1e-5)


def test_learning_model(findings):
    odds = findings.tests["learning:strong_hint"].effect
    # exp(coef(m)[2] + c(0, -1, 1) * qt(.975, 4) * se)
    assert (odds.value, odds.low, odds.high) == approx((0.34789282, 0.17551559, 0.68956502), rel=1e-5)
    # diff(slopes)^2 / sum(se^2), with Satterthwaite's df
    interaction = findings.tests["learning_by_condition"]
    assert (interaction.statistic, *interaction.df) == approx((8.0986095, 1, 3.1097981), rel=1e-5)


def test_the_model_recovers_a_known_rate_of_learning():
    tests = findings_of(*simulate({"a": 0}, n=400, learning=0.2, skill_sd=0)).tests
    assert tests["learning:a"].estimate.value == approx(0.2, abs=0.03)


def test_dropouts_return_in_the_check_on_attrition():
    people, trials = simulate(n=30)
    people.loc[:14, "exclusion"] = "incomplete"
    tests = findings_of(people, trials).tests
    assert direction(tests["attrition_by_condition"])
    assert (tests["learning:no_hint"].df, tests["randomised_learning:no_hint"].df) == ((14,), (29,))


def test_answers_that_the_trial_number_separates_have_no_model():
    people, trials = simulate(n=4)
    tests = findings_of(people, trials.assign(correct=(trials["trial"] > 9).astype(int))).tests
    assert isinstance(tests["learning:no_hint"], NotComputable)


def test_conditions_named_like_strategies_keep_their_own_tests():
    tests = findings_of(*simulate({"intent": 0, "counter_intent": 1}, n=20)).tests
    assert tests["regret:intent-counter_intent"].n == 40
    assert tests["strategy_regret:intent-counter_intent"].n < 40


@pytest.mark.long
def test_only_the_published_slope_test_finds_effects_that_are_not_there():
    studies = (rejections(seed, [30, 30, 30]) for seed in range(20))
    found = {name: rate for name, (rate, _) in rates(studies).items()}
    valid = [rate for name, rate in found.items() if not name.startswith("published")]
    assert 0 < sum(valid) / len(valid) < 0.09
    assert found["published_slope:*"] > 0.7


def test_a_value_without_an_interval_is_strict_json():
    result = Result("chi2", 3.0, (1,), 0.08, 3, estimate=Estimate("kappa", 1.0, float("nan"), float("nan")))
    assert as_json(result)["estimate"] == {"name": "kappa", "value": 1.0, "low": None, "high": None}
