"""What is decided while a restore lacks people, and what becomes of it when they are back."""

import shutil

import pytest

from tests.support.dashboard import logged_in
from tests.support.lab import Lab
from tests.support.participant import Participant
from tests.webexp.decisions.test_restore import back_up


@pytest.mark.parametrize("was_paid", [False, True])
def test_a_batch_is_never_printed_without_the_people_whom_a_restore_lacks(lab, was_paid):
    client = lab.client()
    Participant(client, "a1").answer(1)
    early = back_up(lab, "early.db")
    Participant(client, "b2").answer(2)
    late = back_up(lab, "late.db")
    lab.run("bonuses")
    lab.lose_database()
    lab.run("restore", early)
    printed = lab.run("bonuses")
    assert printed.stdout == "" and "A restore lost 1 person in it" in printed.stderr
    page = logged_in(lab, address="/admin/pay")
    assert "a restore lost 1 of them" in page and "a1,0.01" not in page
    assert "cannot be printed" in page.open("/admin/bonuses.txt")
    page.press("Mark all as paid" if was_paid else "Cancel the batch")
    lab.close()
    if not was_paid:
        assert lab.run("bonuses").stdout == "a1,0.01\n"
        lab.run("bonuses", "--paid", 2)
    lab.run("restore", late)
    assert lab.run("bonuses").stdout == ("" if was_paid else "b2,0.02\n")


def test_a_lost_list_is_for_first_runs_counts_each_line_once_and_can_be_taken_back(lab, tmp_path):
    def mark(lines, fails=False):
        (tmp_path / "list.txt").write_text(lines)
        return lab.run("bonuses", "--mark-paid", tmp_path / "list.txt", "--before-loss", fails=fails)

    client = lab.client()
    Participant(client, "a1").answer(1)
    early = back_up(lab, "early.db")
    Participant(client, "b2").answer(4)
    late = back_up(lab, "late.db")
    lab.lose_database(with_ledger=True)
    lab.run("restore", early), lab.run("open")
    Participant(lab.client(), "b2").answer(5)
    lab.close()
    assert "no run of b2 from before the loss" in mark("a1,0.01\nb2,0.04", fails=True).stderr
    assert "more than the $1.70" in mark("a1,10.00", fails=True).stderr
    lab.undo(mark("a1,0.10"))
    assert "is open" not in lab.run("bonuses", "--look").stdout
    mark("a1,0.01")
    assert "record that now" in lab.run("restore", late).stdout
    assert "not counted again: $0.01" in mark("a1,0.01\nb2,0.04").stderr
    lab.run("correct", "a1", "--amount", "0.10", "--reason", "Goodwill")
    assert "Recorded as paid" not in mark("a1,0.01\nb2,0.04").stderr
    assert lab.run("bonuses").stdout == "a1,0.10\nb2,0.05\n"


def test_a_list_from_before_the_loss_is_recorded_as_it_stands_and_counts_once(any_lab, tmp_path):
    lab, client = any_lab, any_lab.client()
    Participant(client, "a1").answer(1)
    halfway = Participant(client, "b2").answer(2)
    lab.run("bonuses")
    early, old_ledger = back_up(lab, "early.db"), (lab.folder / "ledger.jsonl").read_bytes()
    halfway.answer(4)
    lab.run("bonuses", "--cancel", 1)
    listed = lab.run("bonuses").stdout
    lab.mark_paid(listed)
    late = back_up(lab, "late.db")
    lab.lose_database()
    (lab.folder / "ledger.jsonl").write_bytes(old_ledger)
    assert "--before-loss" in lab.run("restore", early).stdout
    lab.mark_paid(listed, fails=True)
    refused = lab.run("bonuses", "--mark-paid", tmp_path / "paid.txt", "--before-loss", fails=True)
    assert "Settle the open batch first" in refused.stderr
    lab.run("bonuses", "--cancel", 1)
    for _ in range(2):
        lab.run("bonuses", "--mark-paid", tmp_path / "paid.txt", "--before-loss")
        assert lab.run("bonuses").stdout == ""
    lab.run("restore", late)
    for name in ("a1", "b2"):
        lab.run("correct", name, "--amount", "0.10", "--reason", "Goodwill")
    assert lab.run("bonuses").stdout == "a1,0.10\nb2,0.10\n"


def test_a_list_is_recorded_after_the_whole_folder_was_put_back(lab, tmp_path):
    person = Participant(lab.client(), "a1").answer(2)
    shutil.copytree(lab.folder, tmp_path / "away" / "snapshot")
    person.answer(4)
    listed = lab.run("bonuses").stdout
    lab.close()
    shutil.rmtree(lab.folder)
    shutil.move(tmp_path / "away" / "snapshot", lab.folder)
    assert "add --before-loss" in lab.mark_paid(listed, fails=True).stderr
    lab.run("bonuses", "--mark-paid", tmp_path / "paid.txt", "--before-loss")
    Participant(lab.client(), None, page=person.page).answer(5)
    assert lab.bonuses() == {"a1": "0.01"}


def test_what_is_decided_about_a_retake_reaches_the_first_run_when_that_turns_up(any_lab, tmp_path):
    lab, ids = (
        any_lab,
        {name: f"{n:024x}" for n, name in enumerate(("erased", "refused", "returned", "plain"))},
    )
    lab.set(trials=1, recruiter="prolific", completion_code="C0DE")

    def everyone_takes_part(time):
        client = lab.client()
        for name, id in ids.items():
            Participant(client, id, "PROLIFIC_PID").finish(f"{name} {time}")

    empty = back_up(lab, "empty.db")
    everyone_takes_part("first")
    full = back_up(lab, "full.db")
    lab.lose_database()
    lab.run("restore", empty), lab.run("open")
    everyone_takes_part("second")
    lab.run("erase", ids["erased"])
    lab.run("exclude", ids["refused"], "--reason", "no consent")
    (tmp_path / "prolific.csv").write_text(f"Participant id,Status\n{ids['returned']},RETURNED")
    lab.run("reconcile", tmp_path / "prolific.csv")
    for _ in range(2):
        lab.run("restore", full)
        expected = ["", "retake", *["erased", "no consent", "returned"] * 2]
        assert lab.export().column("exclusion") == sorted(expected)
        assert len(lab.export("--public").trials) == 2
    assert b"erased first" not in lab.stored_bytes()
    lab.run("exclude", ids["refused"], "--undo")
    assert lab.export().column("exclusion") == sorted(["", "retake", "erased", "returned"] * 2)


@pytest.mark.parametrize("is_erased", [False, True])
def test_a_run_that_turns_up_after_the_ids_are_gone_is_held_back_if_it_could_be_a_refusers(lab, is_erased):
    lab.set(trials=1, bonus=0)
    empty = back_up(lab, "empty.db")
    Participant(lab.client(), "a1").finish()
    full = back_up(lab, "full.db")
    lab.lose_database()
    lab.run("restore", empty), lab.run("open")
    Participant(lab.client(), "a1").finish()
    if is_erased:
        lab.run("erase", "a1")
    lab.run("remove-ids")
    assert ("consent unknown" in lab.run("restore", full).stdout) == is_erased
    assert len(lab.export("--public").trials) == (0 if is_erased else 2)


def test_an_old_export_that_was_read_after_the_loss_takes_no_withdrawal_back(lab, tmp_path):
    def reconcile(status):
        (tmp_path / "prolific.csv").write_text(f"Participant id,Status\n{'a' * 24},{status}")
        return lab.run("reconcile", tmp_path / "prolific.csv").stdout

    lab.set(trials=1, recruiter="prolific", completion_code="C0DE")
    Participant(lab.client(), "a" * 24, "PROLIFIC_PID").finish()
    early = back_up(lab, "early.db")
    reconcile("RETURNED")
    late = back_up(lab, "late.db")
    lab.lose_database(with_ledger=True)
    lab.run("restore", early)
    assert f"\n{'a' * 24}\n" in f"\n{reconcile('AWAITING REVIEW')}"
    lab.run("restore", late)
    assert lab.export().column("exclusion") == ["returned"]
    assert f"\n{'a' * 24}\n" not in f"\n{reconcile('AWAITING REVIEW')}"


def test_an_exclusion_that_was_entered_again_and_taken_back_stays_so(lab):
    lab.set(trials=1)
    Participant(lab.client(), "a1").finish()
    early = back_up(lab, "early.db")
    lab.run("exclude", "a1", "--reason", "bot")
    late = back_up(lab, "late.db")
    lab.lose_database(with_ledger=True)
    lab.run("restore", early)
    lab.run("exclude", "a1", "--reason", "bot"), lab.run("exclude", "a1", "--undo")
    lab.run("restore", late)
    assert lab.export().column("exclusion") == [""]


def test_ids_that_a_restore_brings_back_can_be_removed_on_the_dashboard(lab):
    lab.set(trials=1)
    empty = back_up(lab, "empty.db")
    Participant(lab.client(), "a1").finish()
    full = back_up(lab, "full.db")
    lab.lose_database()
    lab.run("restore", empty), lab.run("remove-ids")
    assert "remove the IDs again" in lab.run("restore", full).stdout
    lab.mark_paid(lab.run("bonuses").stdout)
    form = logged_in(lab, address="/admin/data").follow("See what that means")
    done = form.press("Remove the IDs for good", password=lab.password)
    assert "Removed 1 recruiter ID" in done and "They are removed" in done


def test_another_studys_ledger_is_refused(lab, tmp_path):
    lab.client()
    backup = back_up(lab, "backup.db")
    with Lab(tmp_path / "other") as other:
        other.client(), other.run("remove-ids")
    shutil.copy(other.folder / "ledger.jsonl", lab.folder)
    for command in (["bonuses"], ["restore", backup]):
        assert "is from another study" in lab.run(*command, fails=True).stderr
    (lab.folder / "ledger.jsonl").unlink()
    lab.run("close"), lab.run("open")
