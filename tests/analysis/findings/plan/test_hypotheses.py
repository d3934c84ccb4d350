import pytest
from pytest import approx

from analysis.findings.plan.hypotheses import judge_hypotheses, planned_power
from stimuli.plan.file import parse_plan
from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.findings.scored import with_regrets
from tests.analysis.simulated import findings_of
from webexp.study import templates

STRONG = "regret:no_hint-strong_hint"


def judged(sample, *hypotheses, top=""):
    plan = parse_plan(plan_text(*hypotheses, top=top), "plan.toml")
    return [each.judgement for each in judge_hypotheses(sample, plan).values()]


def test_it_equals_r_on_unequal_groups():
    found = judged(
        findings_of(*with_regrets((26, 26, 23), (23, 61, 140))),
        (STRONG, "positive", 0.3),
        ("regret:no_hint-weak_hint", "either", 0.7),
        ("chance:strong_hint", "negative", 0.2),
    )
    # t.test(a, c, var.equal = TRUE, alternative = "greater"); t.test(a, b, var.equal = TRUE);
    # t.test(1 - c / 50, mu = .5, alternative = "less"); then p.adjust()
    assert [each.p for each in found] == approx([0.0036030634, 0.7814383774, 0.9999999326])
    assert [each.p_holm for each in found] == approx([0.01080919, 1, 1])
    # pt(t, 161, .3 * sqrt(23 * 140 / 163)); pt(abs(t), 82, .7 * sqrt(23 * 61 / 84));
    # pt(-t, 139, .2 * sqrt(140))
    assert [each.p_smaller for each in found] == approx([0.91444872, 0.0049018273, 1.4410695e-13])
    assert [each.p_smaller_holm for each in found] == approx([0.91444872, 0.0098036545, 4.3232085e-13])
    assert [each.verdict for each in found] == ["found", "absent", "reversed"]


@pytest.fixture(scope="module")
def small_effect():
    """d = 0.23, with a two-sided p of .083."""
    return findings_of(*with_regrets((26, 26, 25), (110, 2, 110)))


@pytest.mark.parametrize(
    ("direction", "bound", "top", "verdict", "below_bound"),
    [
        ("positive", 0.3, "", "found", False),
        ("positive", 0.5, "", "found", True),
        ("positive", 0.3, "alpha = 0.01", "undecided", False),
        ("either", 0.3, "", "undecided", False),
        ("either", 0.5, "", "absent", True),
        ("negative", 0.1, "", "absent", True),
        ("negative", 0.1, "alpha = 0.1", "reversed", True),
    ],
)
def test_verdicts(small_effect, direction, bound, top, verdict, below_bound):
    (found,) = judged(small_effect, (STRONG, direction, bound), top=top)
    assert (found.verdict, found.below_bound) == (verdict, below_bound)


def test_a_second_hypothesis_costs_the_first_its_verdict(small_effect):
    first, _ = judged(small_effect, (STRONG, "positive", 0.3), ("chance:weak_hint", "negative", 0.3))
    assert first.verdict == "undecided" and first.p_holm == approx(2 * first.p)


def test_the_share_of_strong_intents_is_one_sample_over_all_conditions():
    sample = findings_of(*simulate_intent(10, strong=0.5))
    (found,) = judged(sample, ("strong_intent", "positive", 0.4))
    # With the bound at the observed d, the test of it stands near the middle of its distribution.
    (halfway,) = judged(sample, ("strong_intent", "either", abs(found.test.effect.value)))
    assert found.test.df == (29,) and halfway.p_smaller == approx(0.5, abs=0.02)


@pytest.mark.parametrize("name", templates.NAMES)
def test_each_templates_plan_has_the_power_that_it_claims(name):
    powers = planned_power(parse_plan(templates.contents(name)["plan.toml"], "")).values()
    assert min(min(power.to_find, power.to_rule_out) for power in powers) >= 0.8


def test_power_is_rs():
    # power.t.test(n = 140, delta = 0.3, alternative = "one.sided")
    text = plan_text(("regret:no_hint-strong_hint", "positive", 0.3), top="per_group = 140")
    (power,) = planned_power(parse_plan(text, "")).values()
    assert 0.8 < power.to_find < 0.81 and 0.8 < power.to_rule_out < 0.81
