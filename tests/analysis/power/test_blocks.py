import pytest

from analysis.power import pilot_effects, plan_for_hypotheses, plan_study, published_effects
from stimuli.errors import InputError
from stimuli.plan.file import parse_plan
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.simulated import block, simulate_blocks, write


def test_a_plan_on_blocks_is_sized_for_the_conditions_that_it_names():
    tests = ("regret:no_hint-strong_hint@test", "positive", 0.5), ("change:no_hint@test", "negative", 0.5)
    plan = plan_for_hypotheses(parse_plan(plan_text(*tests), ""), published_effects(), exclusion_rate=0)
    # power.t.test(delta = 0.5, power = 0.8, alternative = "one.sided"), and with type = "one.sample"
    assert [(each.alone.per_group, each.alone.recruit) for each in plan.comparisons] == [(51, 102), (27, 54)]


def test_a_pilot_whose_rewards_differ_is_sized_on_accuracy_and_not_on_regret(tmp_path):
    blocks = {"a": [block("quiz")], "b": [block("quiz", reward={"strong": 0.4, "weak": 0.6})]}
    pilot = pilot_effects(write(tmp_path, *simulate_blocks(blocks, n=4)))
    with pytest.raises(InputError, match="different rewards"):
        plan_study(pilot)
    planned = parse_plan(plan_text(("accuracy:a-b", "positive", 0.5)), "")
    assert plan_for_hypotheses(planned, pilot).comparisons[0].alone.per_group == 51
