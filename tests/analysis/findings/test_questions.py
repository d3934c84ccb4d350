import numpy as np
import pytest

from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.simulated import findings_of, simulate


def hints(no, weak, strong):
    return {"no_hint": no, "weak_hint": weak, "strong_hint": strong}


def verdict(question, people, trials):
    return findings_of(people, trials).questions[question].verdict


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        (hints(0, 0, 1), "hint_helped"),
        (hints(0, 0, 0), "no_difference"),
        (hints(1, 0, 0), "reversed"),
        (hints(0, -1, 1), "mixed"),
        ({"red": 0, "blue": 1}, "other_contrasts"),
        ({"no_hint": 0}, "untested"),
    ],
)
def test_the_first_verdict_follows_the_effect(effects, expected):
    assert verdict("isolable", *simulate(effects, seed=3)) == expected


@pytest.mark.parametrize(("flag", "expected"), [("flag_fast", "undercut"), ("flag_untyped", "hint_helped")])
def test_a_flag_on_one_condition_undercuts_only_what_it_bears_on(flag, expected):
    people, trials = simulate(hints(0, 0, 1), seed=3)
    assert (
        verdict("isolable", people.assign(**{flag: people["condition"] == "strong_hint"}), trials) == expected
    )


def test_a_difference_between_conditions_that_never_ran_together_decides_nothing():
    people, trials = simulate({"no_hint": 0, "strong_hint": 1})
    assert verdict("isolable", people.assign(design=people["condition"]), trials) == "undercut"


@pytest.mark.parametrize(("countering", "expected"), [(3, "minority"), (15, "imprecise"), (27, "majority")])
def test_the_third_verdict_follows_the_accounts(countering, expected):
    people, trials = simulate({"no_hint": 0})
    people["strategy"] = np.where(people.index < countering, "counter_intent", "guessing")
    assert verdict("unprompted", people, trials) == expected


def test_without_reports_of_intent_nothing_decides_whether_it_is_reactive():
    people, trials = simulate_intent(10, drift=-0.08)
    assert verdict("reactive", people, trials) == "changed"
    assert verdict("reactive", people, trials.drop(columns="intent")) == "unmeasured"
