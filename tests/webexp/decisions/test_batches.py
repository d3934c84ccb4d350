import os
import re
import time

import pytest

from tests.support.participant import Participant

PROLIFIC_ID = "5f3a9c1e2b7d4a6f8e0c1d2b"


def test_a_batch_stays_as_it_is_until_it_is_marked(any_lab):
    client = any_lab.client()
    early = Participant(client, "early").answer(7)
    Participant(client, "unlucky").answer(3, right=False)
    first = any_lab.run("bonuses")
    assert first.stdout == "early,0.07\n" and "Batch 1 is open" in first.stderr
    early.answer(5)
    Participant(client, "late").answer(29)
    again = any_lab.run("bonuses")
    assert again.stdout == first.stdout and "do not paste it again" in again.stderr
    assert "$0.07 to 1 person" in any_lab.mark_paid(first.stdout).stderr
    assert "Already recorded" in any_lab.mark_paid(first.stdout).stderr
    assert "Already recorded" in any_lab.run("bonuses", "--paid", 1).stderr
    second = any_lab.run("bonuses")
    assert second.stdout == "early,0.05\nlate,0.29\n" and "Batch 2 is open" in second.stderr
    assert "Already recorded" in any_lab.mark_paid(first.stdout).stderr
    assert any_lab.bonuses() == {"early": "0.05", "late": "0.29"}


def test_looking_opens_no_batch(lab):
    person = Participant(lab.client(), "a1").answer(2)
    assert lab.run("bonuses", "--look").stdout == "Owed: $0.02 to 1 person.\n"
    person.answer()
    printed = lab.run("bonuses")
    assert printed.stdout == "a1,0.03\n" and "Batch 1" in printed.stderr


@pytest.mark.parametrize("age_s", [-60, 0, 3600])
def test_a_file_that_fits_two_batches_is_refused_whatever_its_time(lab, tmp_path, age_s):
    person = Participant(lab.client(), "a1").answer(10)
    lab.mark_paid(lab.run("bonuses").stdout)
    person.answer(10)
    lab.run("bonuses")
    os.utime(tmp_path / "paid.txt", (time.time() - age_s,) * 2)
    refusal = lab.run("bonuses", "--mark-paid", tmp_path / "paid.txt", fails=True).stderr
    assert "batch 1 (paid) and batch 2 (open)" in refusal and "--paid 2" in refusal
    assert lab.bonuses() == {"a1": "0.10"}
    lab.run("bonuses", "--paid", 2)
    assert not lab.bonuses()


def test_a_number_says_which_batch_a_part_is_from(lab, tmp_path):
    people = [Participant(lab.client(), name).answer(2) for name in ("a1", "b2")]
    lab.mark_paid(lab.run("bonuses").stdout)
    people[0].answer(2), people[1].answer(3)
    lab.run("bonuses")
    (tmp_path / "part.txt").write_text("a1,0.02\n")
    for _ in range(2):
        lab.run("bonuses", "--mark-paid", tmp_path / "part.txt", "--paid", 2)
        assert lab.bonuses() == {"b2": "0.03"}
    (tmp_path / "part.txt").write_text("b2,0.03\n")
    refusal = lab.run("bonuses", "--mark-paid", tmp_path / "part.txt", "--paid", 1, fails=True).stderr
    assert "not from batch 1" in refusal


def test_a_batch_is_paid_in_parts_and_its_rest_cancelled(lab):
    client = lab.client()
    people = [Participant(client, name).answer(2) for name in ("a1", "b2", "c3")]
    lab.run("bonuses")
    lab.mark_paid("b2,0.02")
    assert lab.run("bonuses").stdout == "a1,0.02\nc3,0.02\n"
    people[0].answer()
    lab.run("bonuses", "--cancel", 1)
    assert lab.run("bonuses").stdout == "a1,0.03\nc3,0.02\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a1,0.02", "from batch 1, which was cancelled"),
        ("a1,0.01", "the open batch 2 has 0.03 for a1"),
        ("a1,0.03\nc3,0.01", "line 2 does not match batch 2"),
    ],
)
def test_the_wrong_file_settles_nothing(lab, content, cause):
    client = lab.client()
    person = Participant(client, "a1").answer(2)
    lab.run("bonuses")
    lab.run("bonuses", "--cancel", 1)
    person.answer()
    lab.run("bonuses")
    Participant(client, "c3").answer()
    assert cause in lab.mark_paid(content, fails=True).stderr
    assert "was cancelled" in lab.run("bonuses", "--paid", 1, fails=True).stderr
    assert "no batch 3" in lab.run("bonuses", "--paid", 3, fails=True).stderr
    assert lab.bonuses() == {"a1": "0.03", "c3": "0.01"}


def test_a_mark_can_be_undone_and_made_again(any_lab):
    Participant(any_lab.client(), "a1").answer(2)
    any_lab.run("bonuses")
    for _ in range(2):
        marked = any_lab.run("bonuses", "--paid", 1)
        assert "undo that first" in any_lab.run("bonuses", "--cancel", 1, fails=True).stderr
        any_lab.undo(marked)
        assert "undone already" in any_lab.undo(marked, fails=True).stderr
        assert any_lab.run("bonuses").stdout == "a1,0.02\n"


def test_a_cancelled_batch_does_not_come_back_beside_its_successor(lab):
    Participant(lab.client(), "a1").answer(2)
    lab.run("bonuses")
    cancelled = lab.run("bonuses", "--cancel", 1)
    lab.run("bonuses")
    assert "more than they are owed" in lab.undo(cancelled, fails=True).stderr
    lab.run("bonuses", "--cancel", 2)
    lab.undo(cancelled)
    assert re.search("Batch 1 is open.*Batch 2 is cancelled", lab.run("bonuses", "--look").stdout, re.DOTALL)


def test_a_batch_settles_though_one_of_its_people_became_a_preview(lab):
    client = lab.client()
    Participant(client, "me").answer(2), Participant(client, "a1").answer(3)
    listed = lab.run("bonuses").stdout
    marked = lab.run("mark-preview", "me")
    assert "me is no longer owed" in lab.run("bonuses").stderr
    assert "Batch 1 is paid" in lab.mark_paid(listed).stderr
    lab.undo(marked)
    assert not lab.bonuses()


def test_every_spelling_of_a_prolific_id_is_one_person(any_lab):
    any_lab.set(recruiter="prolific", completion_code="C0DE")
    client = any_lab.client()
    for name in (
        PROLIFIC_ID.upper(),
        PROLIFIC_ID + ".",
        f" {PROLIFIC_ID})",
        PROLIFIC_ID + "@email.prolific.com",
    ):
        Participant(client, name, "PROLIFIC_PID").answer()
    assert any_lab.run("bonuses").stdout == f"{PROLIFIC_ID},0.04\n"
    assert "$0.04 owed" in any_lab.run("history", PROLIFIC_ID.upper()).stdout


def test_an_id_that_cannot_be_prolifics_is_shown_apart_and_can_be_settled(lab):
    lab.set(recruiter="prolific", completion_code="C0DE")
    client = lab.client()
    for name in (PROLIFIC_ID, "me@example.org"):
        Participant(client, name, "PROLIFIC_PID").answer(2)
    printed = lab.run("bonuses")
    assert printed.stdout == f"{PROLIFIC_ID},0.02\n" and "me@example.org,0.02" in printed.stderr
    lab.mark_paid("me@example.org,0.02")
    lab.mark_paid("me@example.org,0.02")
    assert lab.run("bonuses", "--look").stdout.startswith("Owed: $0.02 to 1 person")


def test_yen_are_listed_and_marked_as_yen(lab):
    lab.set(currency="JPY", base=200, bonus=3)
    Participant(lab.client(), "a1").answer(4)
    assert lab.run("bonuses").stdout == "a1,12\n"
    assert "¥12 to 1 person" in lab.mark_paid("a1,12").stderr


def test_the_cancelled_rest_of_a_batch_is_not_called_paid(lab):
    client = lab.client()
    for name in ("a1", "b2"):
        Participant(client, name).answer()
    lab.run("bonuses")
    lab.mark_paid("a1,0.01")
    lab.run("bonuses", "--cancel", 1)
    assert "The rest of batch 1 was cancelled" in lab.run("bonuses", "--paid", 1, fails=True).stderr
