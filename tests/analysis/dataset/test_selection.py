import pandas as pd
import pytest

import analysis
from analysis.deposit.archive import write_deposit
from stimuli.errors import InputError
from tests.analysis.report.reading import text_of
from tests.analysis.simulated import block, simulate_blocks, study, unmixed, write

QUIZ, TEST = block("quiz", 4), block("test", 4)
CASINO = block("quiz", 4, reward={"intent": 0.15, "other": 0.45}, measure_intent=True)
PLAN = '[[hypotheses]]\nname = "{}"\ntest = "chance:a"\ndirection = "positive"\nsmallest_d = 0.5\n'


def both(folder, first, second, unfinished=False, **described):
    """Three people a condition took d1, and then as many d2."""
    old, new = simulate_blocks(first, n=3), simulate_blocks(second, n=3, id="d2", prefix="q")
    people = pd.concat([old[0], new[0].assign(exclusion="incomplete" * unfinished)])
    designs = study(*old[2]["designs"], *new[2]["designs"], format=2, **described)
    return write(folder, people, pd.concat([old[1], new[1]]).drop(columns="cue"), designs)


def ids(dataset):
    return [design["id"] for design in dataset.designs]


@pytest.mark.parametrize(
    ("second", "pooled"),
    [
        ({"a": [block("renamed", 6, hint="New.", time_limit_s=5, measure_intent=True)]}, True),
        ({"a": [QUIZ], "b": [CASINO]}, True),
        ({"b": [QUIZ]}, True),
        ({"a": [CASINO], "b": [QUIZ]}, False),
        ({"b": [CASINO]}, False),
        ({"a": [QUIZ, TEST]}, False),
        ({"a": [QUIZ | {"feedback": False}]}, False),
        ({"a": [QUIZ | {"reward": {"strong": 1, "weak": 0}}]}, False),
        ({"a": [QUIZ | {"deadline": "hard"}]}, False),
    ],
)
def test_only_designs_of_one_task_are_pooled(tmp_path, second, pooled):
    assert ids(analysis.load(both(tmp_path, {"a": [QUIZ]}, second))) == ["d1"] * pooled + ["d2"]


def test_a_block_of_another_length_makes_another_task(tmp_path):
    assert ids(analysis.load(both(tmp_path, {"a": [QUIZ, TEST]}, {"a": [QUIZ, block("test", 6)]}))) == ["d2"]


def test_a_study_that_went_back_to_its_first_design(tmp_path):
    both(tmp_path, {"a": [QUIZ]}, {"a": [CASINO]}, arrivals=[("d1", 1), ("d2", 3), ("d1", 2)])
    assert ids(analysis.load(tmp_path)) == ["d1"]


@pytest.mark.parametrize(
    ("unfinished", "design", "hypothesis"), [(False, None, "New"), (False, "d1", "Old"), (True, None, "Old")]
)
def test_each_task_has_the_plan_that_it_ran_under(tmp_path, unfinished, design, hypothesis):
    history = [
        {"kind": "plan", "consented": 0, "text": PLAN.format("Old")},
        {"kind": "report", "consented": 3},
        {"kind": "plan", "consented": 3, "text": PLAN.format("New")},
    ]
    both(tmp_path, {"a": [QUIZ]}, {"a": [CASINO]}, unfinished, history=history)
    (tmp_path / "plan.toml").write_text(PLAN.format("New"))
    findings = analysis.analyse(analysis.load(tmp_path, design))
    assert list(findings.hypotheses) == [hypothesis]
    assert findings.hypotheses[hypothesis].judgement.test.n == 3
    assert findings.deviations == []


def test_the_report_and_the_archive_say_whom_the_results_leave_out(tmp_path):
    data = both(tmp_path / "data", {"a": [QUIZ, TEST], "b": [QUIZ, TEST]}, {"a": [CASINO]})
    findings = unmixed(analysis.analyse(analysis.load(data)))
    told = "The results leave out 6 participants who took another task in this study (design d1)"
    assert findings.conditions == ["a"]
    assert told in text_of(findings, "paper")
    assert "“--design d1”" in text_of(findings)

    assert len(write_deposit(data, tmp_path / "out").findings.people) == 3
    assert told in (tmp_path / "out/README.md").read_text("utf-8")
    assert len(analysis.load(tmp_path / "out/data", "d1").participants) == 6


def test_a_plan_may_pair_conditions_as_any_design_orders_them(tmp_path):
    def judged(test, direction):
        plan = PLAN.format("H").replace("chance:a", test).replace("positive", direction)
        history = [{"kind": "plan", "consented": 0, "text": plan}]
        both(
            tmp_path,
            {"a": [QUIZ], "b": [QUIZ]},
            {"c": [QUIZ], "b": [QUIZ]},
            history=history,
            conditions=[*"abc"],
        )
        (tmp_path / "plan.toml").write_text(plan)
        findings = analysis.analyse(analysis.load(tmp_path))
        assert findings.deviations == []
        return findings.hypotheses["H"].as_json()

    turned = judged("rt:c-b", "positive")
    assert turned == judged("rt:b-c", "negative") != judged("rt:b-c", "positive")
    with pytest.raises(InputError, match="the other way round"):
        judged("rt:b-a", "positive")
