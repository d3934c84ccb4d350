"""No effect size is inflated, and no interval holds a value that its measure cannot take."""

import pytest
from pytest import approx

from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.findings.scored import scoring, with_regrets
from tests.analysis.simulated import findings_of


def test_one_contrast_has_one_eta_squared():
    tests = findings_of(*with_regrets((28, 25, 22), 55)).tests
    # The means have a variance of 6, and the people within groups one of 18.
    assert tests["regret_by_condition"].effect.value == approx(6 / (6 + 18))
    assert tests["accuracy_by_condition"].effect is None
    assert tests["regret_by_condition"].welch.effect is None


def test_a_difference_between_a_handful_of_people_stays_possible():
    tests = findings_of(*scoring([5, 45, 10, 48, 24, 26], [2, 2, 2])).tests
    regret, chance = tests["regret:no_hint-weak_hint"], tests["chance:no_hint"].estimate
    for difference in (regret.estimate, regret.welch.estimate):
        assert (difference.value, difference.low, difference.high) == (4, -50, 50)
    assert (chance.low, chance.high) == (-0.5, 0.5)
    # t.test(c(24, 26) / 50 - .5)
    assert tests["chance:strong_hint"].estimate.high == approx(0.2541241)


@pytest.mark.parametrize("seed", range(3))
def test_a_pilots_scores_stay_within_the_quiz(seed):
    intent = findings_of(*simulate_intent(2, seed)).intent
    for condition in intent.conditions:
        for score in ("follow_score", "score_with_intent", "counter_score", "intent_regret"):
            mean = intent.estimate(score, condition)
            least = -50 if score == "intent_regret" else 0
            assert not mean.known or least <= mean.low < mean.high <= 50
