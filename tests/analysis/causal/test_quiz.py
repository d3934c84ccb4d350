import numpy as np
import pytest

from analysis.causal.bandits.roster import find_player
from analysis.causal.bandits.simulation import simulate
from analysis.causal.quiz import QUIZ, RUNS, Stretch, agent_regret, play


@pytest.mark.parametrize("agent", ["rdt", "cdt"])
def test_under_the_published_rule_the_agents_are_those_of_the_bandit_scenario(agent):
    expected = simulate(QUIZ, find_player(QUIZ, agent), 30, RUNS, seed=0).regret
    assert agent_regret(30)[agent] == pytest.approx(expected)


def test_without_feedback_an_agent_keeps_what_it_knew_and_learns_nothing():
    assert play("rdt", (Stretch(30, feedback=False),)).correct[-10:].mean() == pytest.approx(0.5, abs=0.02)
    assert play("rdt", (Stretch(30), Stretch(20, feedback=False))).correct[30:].min() > 0.98


def test_a_reversal_catches_the_rdt_agent_out_and_leaves_the_cdt_agent_at_chance():
    schedule = (Stretch(30), Stretch(70, follow=1, counter=0))
    rdt, cdt = (play(name, schedule).correct for name in ("rdt", "cdt"))
    assert rdt[30] < 0.02 < 0.9 < rdt[-1]
    assert np.allclose(cdt, 0.5, atol=0.06)


def test_in_the_casino_a_worse_choice_costs_the_difference_in_chances():
    casino = (Stretch(50, 0.15, 0.45),)
    assert play("cdt", casino).regret.sum() == pytest.approx(50 * 0.5 * 0.3, abs=0.1)
    assert play("rdt", casino).correct[-10:].mean() > 0.8
