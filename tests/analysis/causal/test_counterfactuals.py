import json

import numpy as np
import pytest
from scipy.stats import binomtest

from analysis.causal.counterfactuals.records import read_records
from analysis.causal.scm.schema import BUILT_IN
from stimuli.errors import InputError
from tests.analysis.causal.examples import run


def tables(*arguments):
    return json.loads(run("counterfactuals", *arguments, "--json").stdout)


def rates(cells):
    return [cell and cell["p"] for cell in cells]


def by_intent(table):
    return {tuple(row["intents"]): rates(row["rewards"]) for row in table["rows"]}


@pytest.mark.parametrize(
    ("scenario", "observational", "experimental"),
    [
        ("greedy-casino", [[0.15, 0.15]], [0.3, 0.3]),  # Table 3.1b
        ("paradoxical-switching", [[0.4, 0.15]], [0.35, 0.375]),  # Table 3.7b
        ("greedier-casino", [[0.2] * 4], [0.4] * 4),  # Table 5.1b
        # Table 5.3b prints .20 for the last arm, whose row in Table 5.3a averages .275.
        ("paradoxical-switching-4", [[0.9, 0.4, 0.6, 0.6]], [0.5, 0.4, 0.35, 0.275]),
        ("confounded-physicians", [[0.7, 0.7], [0.75, 0.6]], [0.7, 0.7]),  # Table 6.1b
    ],
)
def test_published_observational_and_experimental_tables(scenario, observational, experimental):
    found = tables(scenario)
    assert [rates(cells) for cells in found["observational"].values()] == observational
    assert rates(found["experimental"]) == experimental


def test_table_3_3():
    assert by_intent(tables("greedy-casino")["intent_specific"][0]) == {
        (0,): [0.15, 0.45],
        (1,): [0.45, 0.15],
    }
    assert run("counterfactuals", "greedy-casino", "--query", "P(Y[X=0]=1 | X=1)").stdout.endswith("= 0.45\n")


def test_tables_6_2_and_6_4():
    first, second, both = found = tables("confounded-physicians")["intent_specific"]
    assert by_intent(first) == {(0,): [0.7, 0.7], (1,): [0.7, 0.7]}
    assert by_intent(second) == {(0,): [0.75, 0.8], (1,): [0.65, 0.6]}
    # The printed Table 6.4 swaps the columns (0, 1) and (1, 1), and so contradicts Table 6.2.
    assert by_intent(both) == {(0, 0): [0.7, 0.9], (0, 1): [0.7, 0.5], (1, 0): [0.8, 0.7], (1, 1): [0.6, 0.7]}
    assert [table["best_policy_reward"] for table in found] == [0.7, 0.725, 0.775]


def test_a_decision_with_its_own_formula_is_its_own_intent(tmp_path):
    text = BUILT_IN["greedy-casino"].read_text().replace('parents = ["I"], values = [0, 1]', 'formula = "D"')
    (tmp_path / "own.toml").write_text(text)
    assert by_intent(tables(tmp_path / "own.toml")["intent_specific"][0]) == {
        (0,): [0.3, 0.3],
        (1,): [0.3, 0.3],
    }


def test_equivalent_actors_of_a_model_share_a_class(tmp_path):
    text = BUILT_IN["confounded-physicians"].read_text().replace('"P2"]', '"P2", "P3"]')
    (tmp_path / "three.toml").write_text(
        text.replace("[variables]", '[variables]\nP3 = { formula = "S != R" }')
    )
    assert tables(tmp_path / "three.toml")["classes"] == [["P1", "P3"], ["P2"]]


def write(path, header, rows, separator=","):
    path.write_text("\n".join(separator.join(map(str, row)) for row in [header, *rows]), encoding="utf-8")
    return path


def test_a_simulated_trial_recovers_the_table_and_the_classes(tmp_path):
    rng = np.random.default_rng(1)
    status, request, drug = rng.integers(2, size=(3, 20_000))
    recovery = np.array([[[0.7, 0.8], [0.6, 0.7]], [[0.9, 0.7], [0.7, 0.5]]])
    outcome = rng.random(20_000) < recovery[drug, status, request]
    careless = status ^ (rng.random(20_000) < 0.02)
    header = ["action", "outcome", "intent_a", "intent_b", "intent_c", "intent_rt_ms"]
    rows = zip(drug, outcome, status ^ request, status, careless, range(20_000), strict=True)
    path = write(tmp_path / "trial.csv", header, rows)
    found = tables(path)
    assert found["classes"] == [["intent_a"], ["intent_b", "intent_c"]]
    joint = list(by_intent(found["intent_specific"][-1]).values())
    assert np.allclose(joint, [[0.7, 0.9], [0.7, 0.5], [0.8, 0.7], [0.6, 0.7]], atol=0.03)
    assert len(tables(path, "--min-kappa", 1)["classes"]) == 3


def test_actors_who_share_only_a_habit_are_not_equivalent(tmp_path):
    rows = [(n % 2, 1, int(n == 0), int(n == 1)) for n in range(100)]
    found = tables(write(tmp_path / "habit.csv", ["action", "outcome", "intent1", "intent2"], rows))
    assert found["classes"] == [["intent1"], ["intent2"]]


@pytest.mark.parametrize(("wins", "n"), [(0, 5), (7, 20), (12, 12)])
def test_intervals_are_wilsons(tmp_path, wins, n):
    rows = [("a", int(row < wins), "a") for row in range(n)]
    (cell,) = tables(write(tmp_path / "r.csv", ["action", "outcome", "intent"], rows))["overall"]
    assert (cell["low"], cell["high"]) == pytest.approx(binomtest(wins, n).proportion_ci(method="wilson"))


def test_records_as_people_type_them(tmp_path):
    rows = [
        ("Left ", "yes", "left"),
        ("LEFT", "0E+00", "Ｌeft"),
        ("2,0", "WAHR", "left"),
        ("2", "1", "NA"),
        ("2", "", "2"),
    ]
    path = write(tmp_path / "typed.csv", ["Drug Given", "Recovered", "Dr Who"], rows, ";")
    options = ("--action", "Drug Given", "--outcome", "recovered", "--intent", "Dr Who")
    found = tables(path, *options)
    assert (found["arms"], found["n"], found["left_out"]) == (["2", "left"], 4, 1)
    assert by_intent(found["intent_specific"][0]) == {("left",): [1.0, 0.5]}
    assert "0.500 [0.095, 0.905] n = 2" in run("counterfactuals", path, *options).stdout


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        (["action", "outcome", "intent"], [(0, 1, 0), (0, 2, 0)], "row 3, outcome: '2' is neither 1 nor 0"),
        (["action", "outcome", "wish"], [(0, 1, 0)], "has 0 intent columns"),
        (["arm", "outcome", "intent"], [(0, 1, 0)], "no column named 'action'"),
        (["action", "outcome", "intent"], [], "has no row with both"),
        (
            ["action", "outcome", "intent"],
            [(0, 1, "left")],
            "row 2, intent: 'left' is none of the actions (0)",
        ),
        (["action", "outcome", "intent"], [(0, 1, "")], "the column intent is empty"),
        (["action", "outcome", "intent"], [(n, 1, 0) for n in range(60)], "more than 50"),
    ],
)
def test_bad_records_are_explained(tmp_path, header, rows, message):
    result = run("counterfactuals", write(tmp_path / "bad.csv", header, rows))
    assert result.exit_code == 1
    assert "bad.csv" in result.stderr
    assert message in result.stderr


def records_with(tmp_path, arms, extra):
    rows = [f"{action},{intent},1" for action in arms for intent in arms] * 10
    rows += [f"{action},{arms[0]},0" for action in extra]
    (tmp_path / "records.csv").write_text("\n".join(["action,intent,outcome", *rows]))
    return read_records(tmp_path / "records.csv", "action", "outcome")


@pytest.mark.parametrize(
    ("arms", "extra"),
    [(["left", "right"], ["lfet"] * 6), (["left", "right"], ["L"]), (["0", "1"], ["11"])],
)
def test_a_misspelt_action_does_not_become_an_arm(tmp_path, arms, extra):
    with pytest.raises(InputError, match=f"row 42, action: nobody intends '{extra[0]}'"):
        records_with(tmp_path, arms, extra)


@pytest.mark.parametrize(
    "arms", [["arm1", "arm2", "arm3"], ["drug a", "drug b", "drug c"], ["treated", "x", "untreated"]]
)
def test_an_arm_that_nobody_intends_is_still_an_arm(tmp_path, arms):
    assert sorted(records_with(tmp_path, arms[:2], arms[2:] * 6).labels) == sorted(arms)
