import pytest

from tests.analysis.findings.intent.players import CASINO, STRONG, WEAK, accounts_of, play
from tests.analysis.simulated import findings_of


@pytest.mark.parametrize(
    ("kinds", "reward", "verdict"),
    [
        ({"counter": 20}, WEAK, "intent"),
        ({"weak": 20}, WEAK, "word"),
        ({"follow": 20}, STRONG, "intent"),
        ({"strong": 20}, STRONG, "word"),
        # After a weak mark, followers choose the weak word too, and here they are the majority.
        ({"counter": 15, "follow": 40, "guess": 20}, WEAK, "intent"),
        ({"strong": 15, "weak": 40}, STRONG, "word"),
        ({"follow": 40}, WEAK, "undecided"),
        ({"guess": 40}, WEAK, "undecided"),
        ({"counter": 40}, STRONG, "undecided"),
        ({"counter": 20, "weak": 20}, WEAK, "undecided"),
        ({"counter": 5}, WEAK, "undecided"),
    ],
)
def test_people_of_each_account_are_told_apart(kinds, reward, verdict):
    assert accounts_of(kinds, reward).verdict == verdict


@pytest.mark.parametrize(("kind", "verdict"), [("counter", "intent"), ("weak", "word")])
def test_people_who_never_lapse_get_a_verdict_although_nothing_varies(kind, verdict):
    assert accounts_of({kind: 12}, lapses=0).verdict == verdict


def test_a_share_that_everyone_has_gets_an_exact_interval():
    found = accounts_of({"counter": 7}, lapses=0)
    # binom.test(0, 7)$conf.int
    assert (found.share.low, found.share.high) == pytest.approx((0, 0.4096164))


def test_lapses_into_following_do_not_pass_for_the_word_account():
    found = accounts_of({"counter": 200, "weak": 200}, lapses=0.2, lapse="follow")
    assert found.test.significant
    assert found.verdict == "undecided"


def test_the_test_is_rs():
    """Everyone marks the weak word on trials 17 to 20, and chooses it there 0, 0, 1, 1, 0, 2 and 3 times."""
    people, trials, study = play({"weak": 7}, trials=20)
    weak_marked = trials["trial"] > 16
    kept = trials["participant"].map(dict(zip(people["participant"], [0, 0, 1, 1, 0, 2, 3], strict=True)))
    weak = (trials["trial"] <= 16 + kept).astype(int)
    word = {0: "strong", 1: "weak"}
    trials = trials.assign(
        intent=weak_marked.astype(int).map(word), choice=weak.map(word), chose_weak=weak, correct=weak
    )
    found = findings_of(people, trials, study=study)
    # t.test(c(0, 0, 1, 1, 0, 2, 3) / 4, mu = 0.5)
    test, share = found.tests["account"], found.accounts["weak"].share
    assert (test.statistic, test.p, share.high) == pytest.approx(
        (-2.29128785, 0.0618347299, 0.516979971), rel=1e-6
    )
    assert found.accounts["weak"].as_json() == {
        **{"verdict": "undecided", "test": "account", "asked": 7, "learnt": 7, "n": 7},
        **{"trials": 28, "word": 0.25, "lapses": 0},
    }


def test_a_mark_that_decides_the_reward_is_no_evidence_on_intent():
    people, trials, study = play({"counter": 12}, CASINO)
    found = findings_of(people, trials, study=study)
    assert not found.accounts
    assert not {"strong_intent", "intent_drift", "intent_regret:a"} & set(found.tests)
    assert found.intent.estimate("countered").value == pytest.approx(0.95, abs=0.03)


def test_under_the_reversed_rule_following_is_the_policy_to_beat():
    people, trials, study = play({"strong": 4}, STRONG, lapses=0)
    found = findings_of(people, trials, study=study).intent.people
    weak_marks = (trials["intent"] != trials["choice"]).groupby(trials["participant"]).sum()
    assert found["follow_score"].tolist() == (50 - weak_marks).tolist()
    assert found["counter_score"].tolist() == weak_marks.tolist()
    assert found["intent_regret"].tolist() == (-weak_marks).tolist()
    assert "weak_word" not in set(found["behaviour"])
