import pytest

from tests.support.participant import Participant


def test_an_exclusion_is_in_every_export_until_it_is_undone(any_lab):
    any_lab.set(trials=2)
    client = any_lab.client()
    person = Participant(client, "a1").answer()
    Participant(client, "b2").finish()
    any_lab.run("exclude", "a1", "--reason", "Failed check", "--note", "a private remark")
    any_lab.run("exclude", "b2", "--reason", "failed-check")
    assert "Failed check" not in person.finish().read()
    for export in (any_lab.export(), any_lab.export("--public")):
        assert export.column("exclusion") == ["Failed check"] * 2 and "private remark" not in export.text
    assert any_lab.bonuses() == {"a1": "0.02", "b2": "0.02"}
    any_lab.run("exclude", "a1", "--reason", "bot")
    any_lab.run("exclude", "a1", "--undo")
    assert any_lab.export().column("exclusion") == ["", "Failed check"]
    assert "nothing to undo" in any_lab.run("exclude", "a1", "--undo", fails=True).stderr


def test_a_reason_is_neither_an_id_nor_a_word_of_the_programs(lab):
    client = lab.client()
    Participant(client, "Worker-77"), Participant(client, "b2")
    ids = ("worker-77", "twin of B2", "5f3a9c1e2b7d4a6f8e0c1d2b", "me@example.org")
    for label in (*ids, "Preview", "first language", "NA", "none", " ", "x" * 41, "?"):
        lab.run("exclude", "Worker-77", "--reason", label, fails=True)
    assert lab.export().column("exclusion") == ["incomplete"] * 2


@pytest.mark.parametrize(("answers", "label"), [("keep", "withdrawn"), ("erase", "erased")])
def test_a_label_never_hides_that_someone_withdrew(lab, answers, label):
    Participant(lab.client(), "a1").answer().submit("stop", answers=answers)
    assert label in lab.run("exclude", "a1", "--reason", "bot").stdout
    assert lab.export().column("exclusion") == [label]


def test_a_preview_mark_shows_who_it_is_and_can_be_undone(any_lab):
    any_lab.set(trials=2, cap=1)
    client = any_lab.client()
    Participant(client, "a1").finish()
    marked = any_lab.run("mark-preview", "a1")
    assert "and finished" in marked.stdout and "$0.02 owed" in marked.stdout
    assert not any_lab.bonuses() and "I agree" in client.get("/?participant=a1").text
    any_lab.undo(marked)
    assert any_lab.bonuses() == {"a1": "0.02"} and any_lab.export().column("exclusion") == [""]
    assert client.get("/?participant=b2").status_code == 403


def test_the_study_is_closed_and_opened_by_command(any_lab):
    client = any_lab.client()
    for command, status in (("close", 403), ("close", 403), ("open", 200)):
        any_lab.run(command)
        assert client.get("/?participant=a1").status_code == status
    assert [event["kind"] for event in any_lab.export().study["history"]][-2:] == ["close", "open"]


def test_a_preview_stays_one_while_its_id_has_another_run(lab):
    client = lab.client()
    Participant(client, "a1").answer()
    marked = lab.run("mark-preview", "a1")
    Participant(client, "a1").answer(2)
    assert "taken part again" in lab.undo(marked, fails=True).stderr
    assert lab.bonuses() == {"a1": "0.02"}
