import re

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis.dataset.blocks import Block
from analysis.report.figures.over_trials import accuracy_by_block
from analysis.report.wording.places import places
from tests.analysis.report.reading import read, text_of, under
from tests.analysis.simulated import block, simulate_blocks, study, unmixed, write

STRONG = {"strong": 1, "weak": 0}
CASINO = block("casino", 12, reward={"intent": 0.15, "other": 0.45}, measure_intent=True)


def hard(limit):
    return block("test", 12, deadline="hard", time_limit_s=limit)


@pytest.fixture(scope="module")
def reversal(tmp_path_factory):
    learn, turn = block("learn", 12), block("turn", 13, reward=STRONG, feedback=False, text="Go *on*.")
    blocks = {"no_hint": [learn, turn], "strong_hint": [learn, turn | {"hint": "It changed."}]}
    data = simulate_blocks(blocks, {"no_hint": [2, -2], "strong_hint": [2, 2]}, n=12)
    return unmixed(analysis.analyse(analysis.load(write(tmp_path_factory.mktemp("reversal"), *data))))


def test_the_report_of_a_reversal(reversal):
    text = text_of(reversal)
    for sentence in (
        "The trials formed 2 blocks: learn (12 trials) and turn (13 trials).",
        "In the turn block, the strong associate was always correct.",
        "In the turn block, no outcome was shown before the end of the study.",
        "In the turn block, participants first read “Go on.”",
        "Strong hint (turn block) | “It changed.”",
        "The block × condition interaction in accuracy was significant",
        "The better choice changed here",
        "In the no hint condition, accuracy fell from",
        "The change in accuracy was less favourable in the no hint than in the strong hint condition",
    ):
        assert sentence in text
    body = text.partition("\nReferences\n")[0]
    for untrue in ("dissertation", "always wrong", "eplicat", "isolate", "Hardest", "mid-quiz"):
        assert untrue not in body


def test_with_blocks_the_supplement_takes_the_strategies_and_the_agents_assumptions(reversal):
    paper, supplement = text_of(reversal, "paper"), text_of(reversal, "supplement")
    for moved in ("coded accounts", "\nStrategy coding\n", "\nReported strategies\n", "They read no hint"):
        assert (paper.count(moved), supplement.count(moved)) == (0, 1)
    assert "The supplement reports the strategies that participants described (Table S" in paper


def test_a_caveat_stands_only_where_it_holds_and_in_full_only_once(tmp_path):
    first, learn = block("first", 4), block("learn", 10)
    blocks = {"a": [first, learn, hard(30)], "b": [first, learn | {"measure_intent": True}, hard(3)]}
    found = unmixed(analysis.analyse(analysis.load(write(tmp_path, *simulate_blocks(blocks, n=6)))))
    tests = {each.kind: each.tests for each in found.caveats}
    assert {id.block for id in tests["asking"]} == {"", "learn", "test"}
    assert "countering_cost:rt" in set(found.results) - set(tests["censored"])
    paper = text_of(found, "paper").partition("\nMethod\n")[2]
    assert paper.count("Intent was not asked for") == 1
    assert "Here too, asking for intent is confounded" in under(paper, "The test block")


def test_no_point_or_line_spans_a_boundary(reversal):
    (axes,) = accuracy_by_block(reversal).axes
    ticks = [each.get_text() for each in axes.get_xticklabels()]
    assert ticks == ["1–4", "5–8", "9–12", "13–16", "17–20", "21–25"]
    _, curve, _, boundary = axes.lines
    assert np.isnan(curve.get_ydata()).tolist() == [False] * 3 + [True] + [False] * 3
    assert list(boundary.get_xdata()) == [2.5, 2.5]


@pytest.mark.parametrize(
    ("rule", "said"),
    [(STRONG, "falls"), ({"intent": 1, "other": 0}, "can change even")],
)
def test_a_rule_that_changes_in_one_condition(tmp_path, rule, said):
    learn, turn = block("learn", 4), block("turn", 4, measure_intent=True)
    text = read(tmp_path, *simulate_blocks({"a": [learn, turn], "b": [learn, turn | {"reward": rule}]}, n=3))
    assert f"The better choice changed here in the b condition, so accuracy {said} in people who" in text


def test_the_casino_is_known_without_its_study_json(tmp_path):
    people, trials, _ = simulate_blocks({"only": [CASINO]}, n=6)
    text = read(tmp_path, people.assign(strategy="", strategy_text="I went against my first impulse"), trials)
    assert "show whether people learn to switch" in text
    assert "doubted its code for 6 of 6" in text
    for untrue in ("as the materials require", "under another policy"):
        assert untrue not in text


def test_slowness_does_not_read_as_impulse(tmp_path):
    """The hurried choose as well as the others, but half of their trials time out."""
    blocks = {"calm": [hard(30)], "hurried": [hard(2.7)]}
    text = read(tmp_path, *simulate_blocks(blocks, dict.fromkeys(blocks, (1.5,)), n=25))
    assert "The calm and hurried conditions did not differ significantly in accuracy" in text
    assert "Accuracy was above chance in each condition" in text
    assert "The share of timeouts was 0% in the calm condition and " in text
    assert "the reaction times are censored" in under(text, "Reaction times")
    # A timeout is regret already, so only counting it as correct gives another test.
    (row,) = re.findall(r"\nRegret \(calm against hurried\) \| (t.*\n.*) \| (.*\n.*) \| (.*\n.*)", text)
    assert row[0] == row[2] != row[1]
    assert "no choice came within 2.7 s of the cue" in text


@pytest.mark.parametrize("answered", [0, 3])
def test_a_study_that_nobody_has_finished(tmp_path, answered):
    people, trials, described = simulate_blocks({name: [block("learn", 4), hard(3)] for name in "ab"}, n=2)
    text = read(
        tmp_path, people.assign(exclusion="incomplete"), trials[trials["trial"] <= answered], described
    )
    assert "Nobody can be analysed." in text and "The trials formed 2 blocks" in text


def test_the_casino_shows_only_switching(tmp_path):
    people, trials, described = simulate_blocks({"only": [CASINO]}, n=6)
    described["designs"][0]["language"] = "pt_BR"
    text = read(tmp_path, people, trials, described)
    for sentence in (
        "was rewarded with probability .15, and the word that they did not mark with probability .45.",
        "0.01 USD for each rewarded answer",
        "This mark was timed and final.",
        "show whether people learn to switch",
        "The study was in Portuguese.",
    ):
        assert sentence in text


@pytest.mark.parametrize("case", ["nobody in time", "no study.json", "unlike designs", "unlike rewards"])
def test_odd_studies_get_a_whole_report(tmp_path, case):
    learn, limit = block("learn", 4), 0.001 if case == "nobody in time" else 3
    other = learn | {"reward": STRONG} if case == "unlike rewards" else learn
    people, trials, described = simulate_blocks({"a": [learn, hard(limit)], "b": [other, hard(limit)]}, n=3)
    if case == "unlike designs":
        later = simulate_blocks({"a": [CASINO], "b": [CASINO]}, n=2, id="d2", prefix="q")
        people, trials = pd.concat([people, later[0]]), pd.concat([trials, later[1]])
        described = study(*described["designs"], *later[2]["designs"], format=2)
    pooled = {"design": ["d1", "d2"]} if case == "unlike designs" else {}
    text = read(tmp_path, people, trials, None if case == "no study.json" else described, **pooled)
    assert {
        "nobody in time": "That leaves 6 participants without a choice",
        "no study.json": "The trials formed 2 blocks: learn (4 trials) and test (12 trials).",
        "unlike designs": "In design d2, the trials formed one block.",
        "unlike rewards": "In the learn block of the b condition, the strong associate was always correct.",
    }[case] in text


@pytest.mark.parametrize(
    ("hints", "expected"),
    [
        ({"a": "xx", "b": "xx"}, {"x": ""}),
        ({"a": "xy", "b": "xy"}, {"x": "in the one block", "y": "in the two block"}),
        ({"a": "xx", "b": "yy", "c": "yy"}, {"x": "in the a condition", "y": "in the b and c conditions"}),
        ({"a": "xx", "b": "xy"}, {"y": "in the two block of the b condition", "x": "otherwise"}),
        (
            {"a": "xy", "b": "xz", "c": "xz"},
            {"x": "in the one block", "y": "in the two block of the a condition"}
            | {"z": "in the two block of the b and c conditions"},
        ),
    ],
)
def test_a_place_names_only_what_the_setting_depends_on(hints, expected):
    schedules = {
        ("d1", name): (Block("one", 1, 1, hint=first), Block("two", 2, 1, hint=second))
        for name, (first, second) in hints.items()
    }
    assert list(places(schedules, lambda each: each.hint).items()) == list(expected.items())
