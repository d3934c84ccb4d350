import re

import pytest

from tests.support.participant import Participant


def test_stopping_keeps_the_answers_and_ends_the_run(lab):
    lab.set(completion_code="C0DE")
    person = Participant(lab.client(), "a1").answer(4)
    person.submit("stop", answers="keep")
    assert "What this study was about" in person.read() and "C0DE" not in person.read()
    assert person.send("answers", **person.message()).status_code == 409
    export = lab.export()
    assert (export.column("exclusion"), len(export.trials)) == (["withdrawn"], 4)
    assert lab.bonuses() == {"a1": "0.04"}


def reopened(person):
    return Participant(person.client, None, page=person.client.get(person.link).headers["Location"])


@pytest.mark.parametrize("method", ["HEAD", "GET", "POST"])
def test_the_first_tab_keeps_the_right_to_erase(lab, method):
    client = lab.client()
    person = Participant(client, "a1").answer(4)
    client.request(method, ("/consent" if method == "POST" else "/") + person.link[1:], data={"agree": "yes"})
    person.submit("stop", answers="erase")
    assert "erasure of the answers" in lab.run("history", "a1").stdout


@pytest.mark.parametrize("is_granted", [True, False])
def test_a_reopened_link_only_asks_for_erasure(any_lab, is_granted):
    person = Participant(any_lab.client(), "a1").answer(4)
    second = reopened(person)
    for _ in range(2):
        second.submit("stop", answers="erase")
    for export in (any_lab.export(), any_lab.export("--public")):
        assert (export.column("exclusion"), export.column("score"), export.trials) == (["erased"], [""], [])
    (code,) = re.findall(r"undo (\w+) to decline", any_lab.run("history").stderr)
    if is_granted:
        any_lab.run("erase", "a1")
        assert "has been granted" in any_lab.run("undo", code, fails=True).stderr
    else:
        any_lab.run("undo", code)
        assert any_lab.export().column("flag_debriefed") == ["0"]
        person.answer()
        assert any_lab.export().column("flag_debriefed") == ["1"]
    assert len(any_lab.export().trials) == (0 if is_granted else 5)
    assert not any_lab.run("history").stderr


def test_once_the_ids_are_gone_nobody_is_told_to_return_the_study(lab):
    lab.set(trials=1, bonus=0, recruiter="prolific", completion_code="C0DE")
    client, link = lab.client(), f"/?PROLIFIC_PID={'a' * 24}"
    Participant(client, "a" * 24, "PROLIFIC_PID").finish()
    lab.run("remove-ids", "--unreviewed")
    page = client.get(link).text
    assert "nothing more to do" in page and "return your submission" not in page


def test_ids_stay_while_a_request_waits(lab):
    reopened(Participant(lab.client(), "a1").answer(right=False)).submit("stop", answers="erase")
    assert "Requests for erasure" in lab.run("remove-ids", fails=True).stderr
