"""The browser's times against the server's, on a clock that the test moves."""

import time

import pytest

from tests.support.participant import Participant


@pytest.fixture
def wait(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def late(lab):
    return "".join(trial["timed_out"] for trial in lab.export().trials)


def test_the_countdown_goes_on_through_a_reload(any_lab, wait):
    person = Participant(any_lab.client(), "a1")
    person.start(), wait(31)
    assert person.start()["spent_ms"] == 31_000
    wait(2), person.answer()
    for seen, away in (20, 9), (20, 8):  # 1.5 s are still to come
        wait(seen), person.send("shown", trial=person.prompt["trial"], rt_ms=1000 * seen)
        wait(away), person.start()
        wait(60), person.answer()  # a slow network
    assert late(any_lab) == "110"
    assert any_lab.bonuses() == {"a1": "0.01"}


def test_no_delay_counts_against_an_honest_person(lab, wait):
    person = Participant(lab.client(), "a1")
    person.send("start", shown=False), wait(100)  # the reply is lost
    person.prompt = person.send("start", shown=False).json()
    wait(100), person.answer(rt_ms=29_000)  # the answer is held up
    wait(600), person.start()  # a long look at the feedback, then a reload
    wait(29), person.answer(rt_ms=29_000)
    person.send("shown", trial=2, rt_ms=29_000)  # comes after its trial
    wait(20), person.send("shown", trial=3, rt_ms=20_000), person.start()  # a second tab
    wait(9), person.answer(rt_ms=29_000)  # answered in the first
    wait(-3600), person.answer(rt_ms=29_000)  # the server's clock is set back
    assert late(lab) == "0000"
    assert lab.export().column("flag_clock") == ["0"]


@pytest.mark.parametrize(("before", "each", "flag"), [(0, 0.02, "1"), (3600, 0.02, "1"), (0, 1.5, "0")])
def test_times_that_do_not_fit_are_flagged_and_still_paid(lab, wait, before, each, flag):
    person = Participant(lab.client(), "a1")
    person.start(), wait(before)
    for _ in range(50):
        wait(each), person.answer(rt_ms=1500)
    assert lab.export().column("flag_clock") == [flag]
    assert lab.bonuses() == {"a1": "0.50"}
