"""Small cases, worked out from the quiz's rule."""

import pandas as pd
import pytest
from pytest import approx

import analysis
from analysis.findings.intent.behaviour import classify
from stimuli.errors import InputError
from tests.analysis.simulated import write

WORDS = {
    "dart": ("board", "throw"),
    "cow": ("milk", "pasture"),
    "bee": ("sting", "wasp"),
    "ink": ("pen", "blot"),
}
# Each trial's intent and choice: the strong word, the weak word, or no intent.
MOVES = {"ann": "ss sw sw ww", "bob": "ws sw ww ss", "cyd": "sw -w -s ss"}


def tables():
    trials = [
        (who, trial, cue, word.get(intent), word[choice], int(choice == "w"), 1000)
        for who, moves in MOVES.items()
        for trial, (cue, (intent, choice)) in enumerate(zip(WORDS, moves.split(), strict=True), 1)
        for word in [dict(zip("sw", WORDS[cue], strict=True))]
    ]
    columns = ["participant", "trial", "cue", "intent", "choice", "correct", "rt_ms"]
    return pd.DataFrame({"participant": list(MOVES), "condition": "a"}), pd.DataFrame(trials, columns=columns)


@pytest.fixture(scope="module")
def intent(tmp_path_factory):
    people, trials = tables()
    trials["intent"] = trials["intent"].str.upper()
    return analysis.analyse(analysis.load(write(tmp_path_factory.mktemp("data"), people, trials))).intent


def test_scores_under_each_policy_count_only_trials_with_an_intent(intent):
    scores = intent.people[["follow_score", "score_with_intent", "counter_score", "intent_regret"]]
    assert scores.to_numpy().tolist() == [[1, 3, 3, 0], [2, 2, 2, 0], [0, 1, 2, 1]]
    assert intent.people["countered"].tolist() == [0.5, 0.5, 0.5]


def test_each_participant_counts_once_and_a_share_stays_below_one(intent):
    share = intent.estimate("strong_intent")
    # t.test(c(.75, .5, 1))
    assert (share.value, share.low, share.high) == approx((0.75, 0.1289655721, 1))
    assert not intent.estimate("countered").known


def test_items(intent):
    shares = intent.items.set_index("cue")["strong_intent"].to_dict()
    assert shares == approx({"dart": 2 / 3, "cow": 1, "bee": 1 / 2, "ink": 2 / 3})


@pytest.mark.parametrize(("column", "value"), [("intent", "bored"), ("choice", "bored"), ("correct", 1)])
def test_a_slip_that_would_turn_an_intent_round_is_refused_without_a_word_list(tmp_path, column, value):
    people, trials = tables()
    trials.loc[0, column] = value
    with pytest.raises(InputError, match=r"row 2, participant ann: .* other trials of the cue 'dart'"):
        analysis.load(write(tmp_path, people, trials))


@pytest.mark.parametrize(
    ("later", "behaviour"),
    [
        # binom.test(18, 25) gives p = .043, and binom.test(17, 25) gives .108.
        (["sw"] * 18 + ["ss"] * 7, "counter_intent"),
        (["sw"] * 17 + ["ss"] * 8, "unclear"),
        (["sw"] * 7 + ["ss"] * 18, "intent"),
        (["ww"] * 25, "weak_word"),
        (["ww", "sw"] * 12, "weak_word"),
        (["sw"] * 6, "counter_intent"),
        (["sw"] * 5, "none"),
    ],
)
def test_behaviour_is_the_strategy_that_someone_ended_with(later, behaviour):
    moves = ["ss"] * len(later) + later
    rows = [("p", trial, move[0] != move[1], move[1] == "w") for trial, move in enumerate(moves, 1)]
    trials = pd.DataFrame(rows, columns=["participant", "trial", "countered", "chose_weak"]).assign(
        better="weak"
    )
    assert classify(trials).fillna("none")["p"] == behaviour
