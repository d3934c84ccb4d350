from collections import Counter
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import binomtest

from stimuli.word_list import Triplet
from tests.support.participant import WEAK, Participant, word_for
from webexp.participation import schedule
from webexp.study.blocks import Block, Reward
from webexp.study.design import Design
from webexp.study.folder import Study
from webexp.study.preflight.blocks import enough_words
from webexp.study.settings import Settings

ONE_CONDITION = '[[conditions]]\nname = "all"\n'


def blocks(**rules):
    return "".join(f'[[blocks]]\nname = "{name}"\n{text}\n' for name, text in rules.items()) + ONE_CONDITION


def columns(lab, *names):
    return [tuple(row[name] for name in names) for row in lab.export().trials]


def test_a_reversal_keeps_the_word_the_better_choice_and_the_pay_apart(any_lab):
    any_lab.design(blocks(learn="trials = 2", back="trials = 2\nreward = { strong = 1, weak = 0 }"))
    person = Participant(any_lab.client(), "a1").answer().answer(right=False).answer()
    assert person.prompt["history"] == [True, False, False]
    assert person.send("answers", **person.message(right=False)).json() == {"correct": True, "next": None}
    assert columns(any_lab, "trial", "block", "chose_weak", "correct", "rewarded", "regret") == [
        ("1", "learn", "1", "1", "1", "0.0"),
        ("2", "learn", "0", "0", "0", "1.0"),
        ("3", "back", "1", "0", "0", "1.0"),
        ("4", "back", "0", "1", "1", "0.0"),
    ]
    assert any_lab.bonuses() == {"a1": "0.02"}
    assert any_lab.export().study["format"] == 2


def test_without_feedback_the_replies_are_the_same_whatever_was_chosen(lab):
    lab.design(blocks(a="trials = 1", b="trials = 2\nfeedback = false", c="trials = 2"))
    for name, right in ("a1", True), ("b2", False):
        person = Participant(lab.client(), name).answer()
        message = person.message(right)
        for _ in "sent", "sent again":
            reply = person.send("answers", **message).json()
            assert (reply["correct"], reply["next"]["history"]) == (None, [True, None])
        assert person.start()["history"] == [True, None]
        assert person.answer(right=right).answer().prompt["history"] == [True, None, None, True]
    assert lab.bonuses() == {"a1": "0.04", "b2": "0.02"}


def test_a_hard_deadline_leaves_no_choice_and_a_soft_one_no_pay(any_lab):
    hard = 'trials = 3\ndeadline = "hard"\ntime_limit_s = 1.5\nreward = { strong = 0.2, weak = 1 }'
    any_lab.design(blocks(hard=hard, soft="trials = 2\ntime_limit_s = 0.75"))
    person = Participant(any_lab.client(), "a1").answer(rt_ms=1500)
    for message in {"choice": None, "rt_ms": 1500}, {"rt_ms": 1700, "reveal_ms": 1600}:
        message = person.message(**message)
        reply = person.send("answers", **message).json()
        assert (reply["correct"], reply["late"]) == (False, True)
        assert person.send("answers", **message).json() == reply
        person.prompt = reply["next"]
    assert person.send("answers", **person.message(choice=None)).status_code == 400
    person.answer(rt_ms=751)
    rows = columns(any_lab, "chose_weak", "correct", "rewarded", "regret", "timed_out", "rt_ms", "reveal_ms")
    assert rows == [
        ("1", "1", "1", "0.0", "0", "1500.0", "600.0"),
        ("", "0", "0", "1.0", "1", "1500.0", "600.0"),
        ("", "0", "0", "1.0", "1", "1500.0", ""),
        ("1", "1", "1", "0.0", "1", "751.0", "600.0"),
    ]
    assert any_lab.bonuses() == {"a1": "0.01"}


def test_a_reward_by_the_mark_ignores_the_word_and_pays_what_was_shown(lab):
    lab.design(blocks(casino="trials = 40\nmeasure_intent = true\nreward = { intent = 0.15, other = 0.45 }"))
    person, shown = Participant(lab.client(), "a1"), []
    for trial in range(1, 41):
        message = person.message(right=trial % 2 == 0)
        person.send("intents", trial=trial, intent=word_for(person.prompt, trial % 4 < 2), rt_ms=900)
        reply = person.send("answers", **message).json()
        assert person.send("answers", **message).json() == reply
        person.prompt = reply["next"]
        shown.append(reply["correct"])
    for row, was_shown in zip(lab.export().trials, shown, strict=True):
        assert (row["correct"], row["regret"]) == (
            ("0", "0.3") if row["choice"] == row["intent"] else ("1", "0.0")
        )
        assert row["rewarded"] == str(int(was_shown))
    assert lab.export().column("bonus") == [f"0.{sum(shown):02}"]


def test_only_a_second_start_in_a_block_interrupts_and_intents_go_by_block(lab):
    lab.design(blocks(a="trials = 1", b="trials = 2", c="trials = 1\nmeasure_intent = true"))
    person = Participant(lab.client(), "a1").answer()
    assert person.send("intents", trial=2, intent=person.start()["choices"][0], rt_ms=9).status_code == 400
    person.answer().start()
    person.answer()
    assert person.send("answers", **person.message()).status_code == 409
    assert columns(lab, "interrupted") == [("0",), ("0",), ("1",)]


def test_the_same_side_flag_counts_the_choices_made_under_any_rule(lab):
    lab.design(blocks(a='trials = 30\ndeadline = "hard"\nreward = { strong = 0.8, weak = 0.2 }'))
    client = lab.client()
    for name, sides in ("left", [0] * 12), ("both", [0, 1] * 6), ("slow", [0, 1]):
        person = Participant(client, name)
        for side in sides:
            person.answer(choice=(person.prompt or person.start())["choices"][side])
        person.answer_all(choice=None)
    assert lab.export().column("flag_same_side") == ["0", "0", "1"]


@pytest.mark.parametrize(("choice", "chance"), [("cow", 0.15), ("field", 0.45)])
def test_rewards_come_as_often_as_their_chance(choice, chance):
    block = Block(name="a", trials=1, time_limit_s=1, reward=Reward(intent=0.15, other=0.45))
    trials = (
        schedule.Trial(number, block, Triplet("milk", "cow", "field"), True, f"luck{person}")
        for person in range(100)
        for number in range(50)
    )
    assert binomtest(sum(one.outcome(choice, "cow").rewarded for one in trials), 5000, chance).pvalue > 0.01


@given(
    st.lists(st.tuples(st.integers(1, 5), st.sampled_from("xyz")), min_size=1, max_size=4),
    st.fixed_dictionaries({name: st.sets(st.sampled_from(list(WEAK)[:16]), min_size=5) for name in "xyz"}),
    st.integers(),
)
def test_whatever_check_accepts_is_drawn_from_its_lists_with_no_cue_twice(outline, cues, seed):
    settings = Settings(
        researcher={"name": "A lab", "email": "lab@example.org", "institution": "Example"},
        blocks=[{"name": f"b{i}", "trials": n, "word_list": name} for i, (n, name) in enumerate(outline)],
        conditions=[{"name": "all"}],
        identity={"id": "1", "first_password_hash": "1"},
    )
    lists = {
        name: [Triplet(cue, name, WEAK[cue]) for cue in sorted(cues[name])] for name in settings.word_lists
    }
    design = Design.of(settings, lists, {})
    assume(all(found.level == "ok" for found in enough_words(Study(None, settings, design, {}))))
    drawn = schedule.draw(design, "all", Random(seed))
    triplets = [design.triplets[index] for index in drawn["triplets"]]
    assert [one.strong for one in triplets] == [name for trials, name in outline for _ in range(trials)]
    assert max(Counter(one.cue for one in triplets).values()) == 1
    sides = iter(drawn["weak_first"])
    assert all(abs(sum(next(sides) == "1" for _ in range(n)) - n / 2) <= 0.5 for n, _ in outline)
