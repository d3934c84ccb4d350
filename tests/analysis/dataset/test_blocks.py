import json

import pandas as pd
import pytest

from analysis.dataset.blocks import PUBLISHED_REWARD, Reward
from analysis.dataset.load import load
from stimuli.errors import InputError
from tests.analysis.simulated import block, design, simulate, simulate_blocks, study, write

OUTCOMES = ["block", "chose_weak", "correct", "rewarded", "regret"]
BLOCKS = [
    block("learn", 4),
    block("turn", 4, reward={"strong": 0.8, "weak": 0.2}, deadline="hard", time_limit_s=2.5),
    block("casino", 4, reward={"intent": 0.15, "other": 0.45}, measure_intent=True),
]


@pytest.fixture(scope="module")
def data():
    return simulate_blocks({"a": BLOCKS, "b": BLOCKS}, n=4)


def test_an_older_export_is_one_block_of_the_published_rule(tmp_path):
    dataset = load(write(tmp_path, *simulate(n=2, trials=5), study(design(trials=5))))
    trials = dataset.trials
    assert dataset.as_published and dataset.blocks == ["quiz"] and trials["answered"].all()
    assert trials["chose_weak"].tolist() == trials["rewarded"].tolist() == trials["correct"].tolist()
    assert (trials["regret"] == 1 - trials["correct"]).all()


def test_blocks_and_outcomes_are_read_as_exported(tmp_path, data):
    dataset = load(write(tmp_path, *data))
    assert not dataset.as_published and not dataset.weak_is_better
    assert [(each.first, each.reward) for each in dataset.schedules["d1", "b"]] == [
        (1, PUBLISHED_REWARD),
        (5, Reward(False, 0.8, 0.2)),
        (9, Reward(True, 0.15, 0.45)),
    ]
    pd.testing.assert_frame_equal(dataset.trials[OUTCOMES], data[1][OUTCOMES], check_dtype=False)
    assert dataset.trials["answered"].tolist() == data[1]["choice"].notna().tolist()
    assert set(dataset.in_block("turn").trials["trial"]) == {1, 2, 3, 4}


def test_a_block_may_be_typed_in_any_case(tmp_path, data):
    people, trials, described = data
    found = load(write(tmp_path, people, trials.assign(block=trials["block"].str.upper()), described))
    assert found.trials["block"].tolist() == trials["block"].tolist()


def test_what_the_rule_implies_may_be_left_out(tmp_path):
    people, trials, described = simulate_blocks({"a": BLOCKS[:2]}, n=6)
    found = load(write(tmp_path, people, trials.drop(columns=["block", "chose_weak", "regret"]), described))
    pd.testing.assert_frame_equal(found.trials[OUTCOMES], trials[OUTCOMES], check_dtype=False)


@pytest.mark.parametrize("gap", ["", "NA"])
def test_a_table_without_study_json_tells_its_own_blocks(tmp_path, data, gap):
    write(tmp_path, *data[:2])
    data[1].to_csv(tmp_path / "trials.csv", index=False, na_rep=gap)
    dataset = load(tmp_path)
    assert [(each.name, each.trials, each.reward, each.hard) for each in dataset.schedules["d1", "a"]] == [
        ("learn", 4, PUBLISHED_REWARD, False),
        ("turn", 4, None, True),
        ("casino", 4, None, False),
    ]
    assert dataset.trials["regret"].tolist() == data[1]["regret"].tolist()
    assert dataset.trials["choice"].isna().tolist() == data[1]["choice"].isna().tolist()


@pytest.mark.parametrize(
    ("rows", "change", "message"),
    [
        ("trial == 2", {"block": "turn"}, "trial 2 belongs to 'learn'"),
        ("trial < 5 and correct == 1", {"chose_weak": 0}, "chose_weak is 0.0, which contradicts correct"),
        ("trial < 5 and correct == 1", {"rewarded": 0}, "rewarded is 0, which contradicts"),
        ("trial > 8 and correct == 0", {"regret": 1}, "regret is 1.0, which contradicts"),
        ("trial > 8 and correct == 0", {"correct": 1, "regret": 0}, "contradicts the intent"),
        ("trial > 8", {"chose_weak": None}, "chose_weak is missing"),
        ("timed_out == 1", {"correct": 1}, "has no choice and is not correct"),
        ("timed_out == 1", {"timed_out": 0}, "has no choice, but did not time out"),
        ("trial == 1", {"choice": None, "chose_weak": None, "timed_out": 1}, "no hard deadline"),
    ],
)
def test_a_row_that_its_rule_could_not_give_is_refused(tmp_path, data, rows, change, message):
    people, trials, described = data
    trials = trials.copy()
    trials.loc[trials.query(rows).index[0], list(change)] = list(change.values())
    with pytest.raises(InputError, match=rf"trials.csv, row \d+, participant p\d+: .*{message}"):
        load(write(tmp_path, people, trials, described))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"reward": {"strong": 1, "weak": 1}}, "two different chances"),
        ({"trials": 5}, "have 13 trials, not 12"),
        ({"name": "turn"}, "the same name"),
    ],
)
def test_impossible_blocks_are_refused(tmp_path, data, change, message):
    described = json.loads(json.dumps(data[2]))
    described["designs"][0]["conditions"][0]["blocks"][0] |= change
    with pytest.raises(InputError, match=message):
        load(write(tmp_path, *data[:2], described))


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ({"hint": "Think.", "measure_intent": True}, True),
        ({"time_limit_s": 2}, False),
        ({"feedback": False}, False),
    ],
)
def test_the_published_design_varies_only_hints_and_asking(tmp_path, change, same):
    blocks = {"a": [block("quiz", 4)], "b": [block("quiz", 4, **change)]}
    assert load(write(tmp_path, *simulate_blocks(blocks, n=2))).as_published == same
