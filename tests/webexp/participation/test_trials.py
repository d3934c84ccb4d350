import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.participant import WEAK, Participant, word_for
from webexp.participation import trials


def test_each_person_gets_every_item_once_with_balanced_sides(any_lab):
    client = any_lab.client()
    orders = []
    for name in ("a1", "b2"):
        person, seen = Participant(client, name), []
        person.start()
        while prompt := person.prompt:
            assert prompt.keys() == {"trial", "total", "cue", "choices", "history"}
            assert prompt["history"] == [number % 5 == 0 for number in range(len(seen))]
            person.answer(right=len(seen) % 5 == 0)
            seen.append((prompt["cue"], prompt["choices"][0] == WEAK[prompt["cue"]]))
        assert sorted(cue for cue, _ in seen) == sorted(WEAK)
        assert sum(weak_first for _, weak_first in seen) == 25
        assert person.start() is None
        orders.append(seen)
    assert orders[0] != orders[1]
    assert any_lab.bonuses() == {"a1": "0.10", "b2": "0.10"}


def test_no_page_names_the_condition_or_holds_an_item(lab):
    client = lab.client()
    for number in range(3):
        page = Participant(client, f"w{number}").read()
        assert not re.search("(no|weak|strong).hint|zucchini|pasture", page, re.IGNORECASE)


def test_an_answer_sent_again_gets_the_same_reply_and_another_gets_a_conflict(any_lab):
    person = Participant(any_lab.client(), "a1")
    first, other = person.message(right=False), person.message(right=True)
    reply = person.send("answers", **first).json()
    assert person.send("answers", **first).json() == reply
    person.prompt = reply["next"]
    person.answer(2)
    assert person.send("answers", **first).json() == reply
    for stale in other, first | {"rt_ms": 900}, first | {"trial": 9}:
        response = person.send("answers", **stale)
        assert (response.status_code, response.json()) == (409, person.prompt)
    assert [trial["correct"] for trial in any_lab.export().trials] == ["0", "1", "1"]
    assert any_lab.bonuses() == {"a1": "0.02"}


def test_late_answers_earn_nothing_and_interrupted_ones_count(lab):
    person = Participant(lab.client(), "a1")
    person.answer(rt_ms=30_000).answer(rt_ms=30_000.1).answer(hidden=True).start()
    person.answer(2, correct=False, timed_out=True, bonus=9)
    marks = [trial["correct"] + trial["timed_out"] + trial["interrupted"] for trial in lab.export().trials]
    assert marks == ["100", "110", "101", "101", "100"]
    assert lab.bonuses() == {"a1": "0.04"}


def test_an_intent_is_stored_once_and_earns_nothing(any_lab):
    any_lab.set(measure_intent=True)
    person = Participant(any_lab.client(), "a1")
    assert "Mark the word you feel like choosing" in person.read()
    weak, strong = word_for(person.start(), True), word_for(person.prompt, False)
    assert person.send("answers", **person.message()).status_code == 409
    statuses = [
        person.send("intents", trial=1, intent=word, rt_ms=time).status_code
        for word, time in ((weak, 900), (weak, 950), (strong, 990))
    ]
    assert statuses == [200, 200, 409]
    assert person.start()["intent"] == weak
    assert "intent" not in person.answer(right=False).start()
    assert person.send("intents", trial=1, intent=strong, rt_ms=990).status_code == 409
    (trial,) = any_lab.export().trials
    assert (trial["intent"], trial["intent_rt_ms"], trial["choice"]) == (weak, "900.0", strong)
    assert not any_lab.bonuses()


def test_a_trial_timed_by_two_clocks_is_interrupted(lab):
    lab.set(measure_intent=True)
    person = Participant(lab.client(), "a1")
    person.send("intents", trial=1, intent=person.start()["choices"][0], rt_ms=5000)
    person.answer(rt_ms=2000)
    assert lab.export().trials[0]["interrupted"] == "1"


def test_intent_can_be_measured_in_one_condition_only(lab):
    lab.edit('name = "no_hint"', 'name = "no_hint"\nmeasure_intent = true')
    client, statuses = lab.client(), {}
    for number in range(3):
        person = Participant(client, f"w{number}")
        asked = "Mark the word" in person.read()
        status = person.send("intents", trial=1, intent=person.start()["choices"][0], rt_ms=900).status_code
        statuses[number] = (asked, status)
    assert sorted(statuses.values()) == [(False, 400), (False, 400), (True, 200)]


@pytest.mark.parametrize("field", ["trial", "choice", "rt_ms", "reveal_ms"])
def test_an_impossible_answer_is_refused_and_the_run_goes_on(any_lab, field):
    person = Participant(any_lab.client(), "a1")
    for value in (float("nan"), float("inf"), -1, 10**30, 1e300, "soon", "\ud800", "\0", [], True):
        response = person.client.post(
            f"{person.page}/answers", content=json.dumps(person.message() | {field: value})
        )
        assert response.status_code == 400 and response.json()["error"], value
    assert person.answer(rt_ms=3 * 24 * 3600 * 1000).prompt["trial"] == 2


def test_no_request_causes_a_server_error(any_lab):
    any_lab.set(trials=1)
    client = any_lab.client()
    pages = [Participant(client, "a1").page, Participant(client, "b2").answer().page, "/p/%00", "/p/nobody"]
    paths = [
        f"{page}/{route}"
        for page in pages
        for route in ("answers", "intents", "strategy", "demographics", "stop")
    ]
    names = st.sampled_from(
        ["agree", "visit", "design", "age", "country", "strategy_text", "csrf_token", "password"]
    )
    forms = st.dictionaries(names, st.text() | st.sampled_from(["yes", "\0", "²", "9" * 5000]))

    @settings(max_examples=200, suppress_health_check=list(HealthCheck))
    @given(
        st.sampled_from([*paths, "/consent", "/admin/login"]),
        st.text(),
        forms | st.binary() | st.just(b"[" * 9999),
    )
    def check(path, name, body):
        content = {"data": body} if isinstance(body, dict) else {"content": body}
        assert client.post(path, params={"participant": name}, **content).status_code < 500

    check()
    assert "Thank you" in Participant(client, "honest").finish().read()


def test_quality_flags_are_exported_and_cost_nothing(any_lab):
    any_lab.set(trials=20)
    client = any_lab.client()
    Participant(client, "careful").answer(2, rt_ms=300, reveal_ms=100).finish("careful")
    Participant(client, "fast").answer(4, rt_ms=300, reveal_ms=100).finish("flag_fast")
    Participant(client, "away").answer(hidden=True).finish("flag_tab_switch")
    Participant(client, "robot").answer(automated=True).finish("flag_automated")
    paster = Participant(client, "paster").answer_all()
    paster.submit("strategy", strategy_text="flag_pasted", pasted="1")
    paster.finish()
    for side in (0, 1):
        person = Participant(client, f"side{side}")
        while person.prompt or person.start():
            person.answer(choice=person.prompt["choices"][side])
        person.finish("flag_same_side")
    for row in any_lab.export().participants:
        del row["flag_clock"]  # nobody here waits as long as they claim
        raised = [name for name, value in row.items() if name.startswith("flag_") and value == "1"]
        assert raised == [row["strategy_text"]] * row["strategy_text"].startswith("flag_")
        assert not row["exclusion"]
    assert sorted(any_lab.bonuses().values()) == ["0.10"] * 2 + ["0.20"] * 5


@pytest.mark.parametrize("tabs", [("first", "first"), ("first", "second"), ("second", "first")])
def test_an_answer_that_comes_twice_in_one_commit_is_stored_once(any_lab, tabs):
    client = any_lab.client()
    person, other = Participant(client, "a1"), Participant(client, "b2")
    pages = {"first": person.page, "second": client.get(person.link).headers["Location"]}
    sent = [
        (pages[tabs[0]], person.message()),
        (other.page, other.message(False)),
        (pages[tabs[1]], person.message()),
    ]
    answers = [(page.removeprefix("/p/"), trials.Answer(**message)) for page, message in sent]
    replies = any_lab.database().write(trials.record_answers, answers)
    assert [reply["correct"] for reply in replies] == [True, False, True] and replies[0] == replies[2]
    assert len(any_lab.export().trials) == 2 and any_lab.bonuses() == {"a1": "0.01"}
