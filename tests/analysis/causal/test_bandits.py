import json

import numpy as np
import pytest

from analysis.causal.bandits.agent import Game
from analysis.causal.bandits.fused import Fused
from analysis.causal.bandits.roster import find_player, roster
from analysis.causal.bandits.scenario import load_bandit
from analysis.causal.bandits.seeded import RdtStar
from analysis.causal.bandits.simulation import simulate
from analysis.causal.quiz import QUIZ, agent_regret
from tests.analysis.causal.examples import run, square_bandit

# Forney (2018), sections 3.5.2, 5.4.2 and 6.3: scenario, trials, agent, mean regret over 1,000 runs.
PUBLISHED = [
    ("greedy-casino", 1000, "rdt", 11.07),
    ("greedy-casino", 1000, "cdt", 149.22),
    ("paradoxical-switching", 1000, "rdt", 13.11),
    ("paradoxical-switching", 1000, "cdt", 84.24),
    ("greedier-casino", 3000, "rdt-star", 42.23),
    ("greedier-casino", 3000, "rdt-plus", 65.04),
    ("paradoxical-switching-4", 3000, "rdt-star", 36.91),
    ("paradoxical-switching-4", 3000, "rdt-plus", 64.70),
    ("confounded-physicians", 2000, "rdt-p1", 150.86),
    ("confounded-physicians", 2000, "rdt-p2", 122.60),
    ("confounded-physicians", 2000, "hi-rdt", 26.51),
]


def play(bandit, agent, trials, runs, seed=0):
    return simulate(bandit, find_player(bandit, agent), trials, runs, seed)


@pytest.mark.parametrize(
    ("scenario", "trials", "agent", "published"),
    [pytest.param(*row, marks=[pytest.mark.long] * (row[1] > 1000)) for row in PUBLISHED],
)
def test_published_regrets(scenario, trials, agent, published):
    bandit = load_bandit(scenario)
    assert play(bandit, agent, trials, 1000).regret[-1] == pytest.approx(published, abs=len(bandit.arms) + 2)


@pytest.mark.long
@pytest.mark.parametrize(("scenario", "most"), [("greedier-casino", 29), ("paradoxical-switching-4", 10)])
def test_fused_beats_the_dissertation(scenario, most):
    assert play(load_bandit(scenario), "fused", 3000, 1000).regret[-1] <= most


@pytest.mark.parametrize(
    ("agent", "optimal"),
    [("epsilon-greedy", 0.5), ("ucb1", 0.5), ("exp3", 0.5), ("random", 0.5), ("intent", 0)],
)
def test_baselines_learn_nothing_in_the_greedy_casino(agent, optimal):
    result = play(load_bandit("greedy-casino"), agent, 300, 200)
    assert result.summary()["optimal"] == pytest.approx(optimal, abs=0.03)


@pytest.mark.parametrize("agent", ["epsilon-greedy", "ucb1", "exp3", "cdt"])
def test_baselines_learn_where_nothing_is_confounded(agent):
    assert play(square_bandit([[0.2, 0.8, 0.3]] * 3), agent, 1000, 50).summary()["optimal"] > 0.9


def test_every_agent_copes_with_certain_payouts_and_an_arm_that_nobody_intends():
    bandit = square_bandit([[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]])
    bandit.intents["I"][2] = 0
    with np.errstate(all="raise"):
        for name in roster(bandit):
            assert 0 < play(bandit, name, 40, 20).regret[-1] <= 40


def midway(kind, arms=3, runs=30):
    rng = np.random.default_rng(3)
    agent = kind(Game(square_bandit(rng.random((arms, arms))), ("I",), arms, 100, runs, rng))
    agent.wins += rng.integers(6, size=agent.wins.shape)
    agent.losses += rng.integers(6, size=agent.wins.shape)
    return agent


def pooled_one_at_a_time(s, f, o, p, e, r, w):
    """The steps in docs/bandits.md, without arrays."""
    arms, m = range(len(o)), s / (s + f)
    v, q = m * (1 - m) / (s + f + 1), np.where(np.eye(len(o)), o, m)
    rest = [e[a] - sum(q[a, i] * p[i] for i in arms if i != w) for a in arms]
    spread = [sum(v[a, i] for i in arms if i != w) for a in arms]
    cross_intent = cross_arm = (q[r, w], v[r, w])
    if 0 <= rest[r] / p[w] <= 1:
        cross_intent = (rest[r] / p[w], spread[r] / (len(o) - 1))
    pairs = [(rest[r] * q[a, w] / rest[a], spread[r] + spread[a] + v[a, w]) for a in arms if a != r]
    if (kept := [(h, u) for h, u in pairs if 0 <= h <= 1]) and r != w:
        h, u = np.transpose(kept)
        cross_arm = (np.average(h, weights=1 / u), u.mean() / (2 * len(kept) + 1))
    means, variances = np.transpose([(m[r, w], v[r, w]), cross_intent, cross_arm])
    return np.average(means, weights=1 / variances)


def test_rdt_star_pools_as_documented():
    agent, intents = midway(RdtStar), np.arange(30) % 3
    side = agent.side
    parts = (agent.wins, agent.losses, side.observational, side.intent_share, side.experimental)
    for (arm, n), pooled in np.ndenumerate(agent.pooled(intents)):
        assert pooled == pytest.approx(
            pooled_one_at_a_time(*(part[..., n] for part in parts), arm, intents[n])
        )


def test_fused_beliefs_add_up_to_the_experiment():
    agent = midway(Fused)
    means, _ = agent.posterior()
    assert np.allclose((means * agent.side.intent_share).sum(axis=1), agent.side.experimental, atol=0.005)


def test_the_reports_quiz_is_the_quiz_scenario():
    solved = load_bandit("quiz")
    assert (solved.arms, solved.payouts.tolist()) == (QUIZ.arms, QUIZ.payouts.tolist())
    assert solved.intents["intent"].tolist() == QUIZ.intents["intent"].tolist()
    assert solved.weights.tolist() == QUIZ.weights.tolist()


def test_in_the_quiz_only_the_rdt_agent_beats_a_coin():
    curves = agent_regret(50)
    assert np.allclose(curves["cdt"], np.arange(1, 51) / 2, atol=0.4)
    assert curves["rdt"][0] == pytest.approx(0.5, abs=0.05)
    assert curves["rdt"][49] - curves["rdt"][24] < 0.5


@pytest.mark.parametrize(
    "agents",
    [
        "--agent rdt cdt",
        "--agent rdt --agent cdt",
        "--agent=cdt RDT rdt",
        "--agent cdt --seed 0 --agent rdt",
        "",
    ],
)
def test_agents_are_listed_either_way_and_do_not_affect_each_other(agents):
    result = run("bandit", "quiz", *agents.split(), "--trials", 20, "--runs", 30, "--json")
    expected = {name: play(QUIZ, name, 20, 30).summary() for name in ("rdt", "cdt")}
    assert json.loads(result.stdout)["agents"] == expected


def test_out_holds_the_figures_and_their_numbers(tmp_path):
    result = run(
        "bandit", "quiz", "--agent", "intent", "--trials", 2, "--runs", 1, "--json", "--out", tmp_path
    )
    assert json.loads(result.stdout)["agents"]["intent"] == {
        "regret": 2,
        "sd": None,
        "se": None,
        "optimal": 0,
    }
    assert (tmp_path / "bandit.json").read_text() == result.stdout
    assert (tmp_path / "curves.csv").read_text().splitlines()[1:] == ["intent,1,1.0,0.0", "intent,2,2.0,0.0"]
    assert all((tmp_path / name).read_bytes()[1:4] == b"PNG" for name in ("regret.png", "optimal-arm.png"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("greedy-casnio", "nor a built-in scenario (confounded-physicians,"),
        ("confounded-physicians --agent rdt", "Choose from rdt-p1, rdt-p2"),
        ("quiz --runs 0", "1<=x<=100000"),
    ],
)
def test_mistakes_are_explained(tmp_path, arguments, message):
    result = run("bandit", *arguments.split(), "--out", tmp_path / "out")
    assert result.exit_code
    assert message in result.stderr
    assert not list(tmp_path.iterdir())
