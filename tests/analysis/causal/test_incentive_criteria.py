"""The diagrams follow the captions and the text of Carey et al. (2020)."""

import json
from itertools import pairwise

import networkx as nx
import pytest

from analysis.causal.incentives import criteria
from analysis.causal.incentives.diagram import Diagram
from tests.analysis.causal.examples import run

LECTURE = "reviews>D>attendance>U graduates>D>U graduates>attendance illness>attendance"
ACCIDENTS = "race>address>recorded>U age>accident>recorded address>D>U married>D"
OPINION = "original>model>D>U original>opinion D>opinion"


def write(tmp_path, paths, decision="D", utilities=("U",), more=""):
    edges = [edge for path in paths.split() for edge in pairwise(path.split(">"))]
    lines = f'decision = "{decision}"\nutilities = {json.dumps(utilities)}\nedges = {json.dumps(edges)}\n'
    (tmp_path / "diagram.toml").write_text(lines + more, encoding="utf-8")
    return tmp_path / "diagram.toml"


def incentives(path):
    return json.loads(run("incentives", path, "--json").stdout)


def test_the_lecture_of_figures_3_and_4(tmp_path):
    assert incentives(write(tmp_path, LECTURE)) == {
        "control": ["D", "U", "attendance"],
        "response": ["graduates"],
        "observation": ["graduates", "illness"],
        "intervention": ["U", "attendance", "graduates", "illness"],
    }


def test_the_accident_predictor_of_figure_5(tmp_path):
    path = write(tmp_path, ACCIDENTS)
    assert incentives(path)["response"] == ["address", "race"]
    assert incentives(path)["observation"] == ["accident", "address", "age", "recorded"]
    text = run("incentives", path, "--protected", "race", "--protected", "married").stdout
    assert "Perhaps no optimal policy is counterfactually fair with respect to race" in text
    assert "some optimal policy is counterfactually fair with respect to married" in text


def test_rewarding_predicted_clicks_removes_control_of_opinion_as_in_figure_6(tmp_path):
    assert "opinion" in incentives(write(tmp_path, OPINION + " opinion>U"))["control"]
    assert "opinion" not in incentives(write(tmp_path, OPINION + " model>U"))["control"]


def test_an_observation_matters_through_an_observed_collider(tmp_path):
    assert incentives(write(tmp_path, "key>D>U key>cipher>D secret>cipher secret>U"))["response"] == [
        "cipher",
        "key",
        "secret",
    ]


def test_a_utility_that_the_decision_cannot_affect_makes_nothing_worth_knowing(tmp_path):
    found = incentives(write(tmp_path, "X>D>U X>V", utilities=("U", "V")))
    assert found == {
        "control": ["D", "U"],
        "response": [],
        "observation": [],
        "intervention": ["U", "V", "X"],
    }


def test_observation_incentives_match_one_d_separation_test_per_node():
    for seed in range(200):
        graph = nx.DiGraph(nx.gnp_random_graph(11, 0.3, seed))
        graph.remove_edges_from([(a, b) for a, b in graph.edges if a > b or a == 9])
        below, family = {6} | nx.descendants(graph, 6), {6, *graph.pred[6]}
        separated = {
            x for x in set(graph) - below if nx.is_d_separator(graph, x, below & {9, 10}, family - {x})
        }
        assert criteria.observation(Diagram(graph, 6, (9, 10))) == set(graph) - below - separated, seed


@pytest.mark.parametrize(
    ("diagram", "message"),
    [
        ({"paths": "D>X>Y>D X>U"}, "There is a cycle"),
        ({"paths": "D>D>U"}, "There is a cycle: D -> D"),
        ({"paths": "D>U>X"}, "The utility U has a child, X"),
        ({"paths": "D>U", "decision": "E"}, "decision: 'E' is unknown"),
        ({"paths": "D>U", "utilities": ["V"]}, "utilities: 'V' is unknown"),
        ({"paths": "D>U", "utilities": ["D"]}, "both the decision and a utility"),
        ({"paths": "D>U", "utilities": []}, "Name the decision and the utilities"),
        ({"paths": "D>Pay pay>U"}, "differ only in case"),
        (
            {"paths": "D>pya>U", "more": 'nodes = ["D", "pay", "U"]'},
            "edges: 'pya' is unknown. Did you mean 'pay'?",
        ),
        ({"paths": "D>U", "more": "[variables]\nD = {}\nU = { chance = 0.5 }"}, "disagree about D -> U"),
        ({"paths": ">".join(["D", *map(str, range(600)), "U"])}, "limit of 500 nodes"),
    ],
)
def test_unsound_diagrams_are_refused(tmp_path, diagram, message):
    result = run("incentives", write(tmp_path, **diagram), "--out", tmp_path / "drawing.png")
    assert result.exit_code == 1
    assert "diagram.toml: " in result.stderr
    assert message in result.stderr
    assert not (tmp_path / "drawing.png").exists()


def test_the_drawing_keeps_names_as_text_and_marks_each_incentive(tmp_path):
    run("incentives", write(tmp_path, "$\\nope$>D>U $\\nope$>U"), "--out", tmp_path / "drawing.svg")
    drawing = (tmp_path / "drawing.svg").read_text()
    assert "<!-- $\\nope$ -->" in drawing
    assert [drawing.count(f"<!-- {badge} -->") for badge in "CROI"] == [2, 1, 1, 2]
