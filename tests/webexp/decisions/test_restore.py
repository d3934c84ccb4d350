import shutil
from itertools import permutations

import pytest

from tests.support.lab import Lab
from tests.support.participant import Participant
from tests.support.server import wait_until
from webexp.storage.locks import is_served


@pytest.fixture
def backup(any_lab, tmp_path):
    """After the backup, one person is paid, one is erased, and one more arrives."""
    any_lab.set(trials=3)
    client = any_lab.client()
    for name, text in {"paid": "first", "erased": "second", "waiting": "third"}.items():
        Participant(client, name).finish(text)
    any_lab.run("backup", "--out", tmp_path / "backup.db")
    any_lab.mark_paid("paid,0.03")
    any_lab.run("erase", "erased")
    Participant(client, "later").answer()
    any_lab.close()
    return tmp_path / "backup.db"


@pytest.mark.parametrize("database", ["kept", "lost", "replaced by the backup"])
def test_a_restore_names_and_keeps_later_payments_and_erasures(any_lab, backup, database, tmp_path):
    if database != "kept":
        any_lab.database_url = f"sqlite:///{tmp_path / 'new.db'}"
    if database == "replaced by the backup":
        shutil.copy(backup, tmp_path / "new.db")
        assert "older copy" in any_lab.run("bonuses", fails=True).stderr
    before = backup.read_bytes()

    output = any_lab.run("restore", backup).stdout

    assert "payment" in output and "0.03" in output and "erasure" in output
    assert any_lab.bonuses() == {"erased": "0.03", "waiting": "0.03"} | (
        {"later": "0.01"} if database == "kept" else {}
    )
    assert list(filter(None, any_lab.export().column("strategy_text"))) == ["first", "third"]
    assert backup.read_bytes() == before


def test_a_backup_moves_a_study_between_databases(lab, postgres, tmp_path):
    lab.set(trials=3)
    client = lab.client()
    page = Participant(client, "a1").answer(2).page
    Participant(client, "b2").finish()
    before = lab.export()
    lab.run("backup", "--out", tmp_path / "backup.db")
    lab.database_url = postgres.new_database()
    lab.run("restore", tmp_path / "backup.db")
    after = lab.export()
    assert (after.participants, after.trials) == (before.participants, before.trials)
    assert after.study["designs"] == before.study["designs"]

    client = lab.client()
    assert "3 of 3" in Participant(client, None, page=page).finish().read()
    assert client.get("/?participant=c3").status_code == 403
    lab.run("open")
    Participant(client, "c3")
    assert lab.export().column("condition") == ["no_hint", "strong_hint", "weak_hint"]
    lab.database_url = None
    assert "has used another database" in lab.run("bonuses", fails=True).stderr


def test_removed_ids_stay_removed(lab, tmp_path):
    lab.set(trials=1, bonus=0)
    Participant(lab.client(), "WORKER12345").finish()
    lab.run("backup", "--out", tmp_path / "backup.db")
    lab.run("remove-ids", "--yes")
    lab.database_url = f"sqlite:///{tmp_path / 'new.db'}"
    assert "removal of the IDs" in lab.run("restore", tmp_path / "backup.db").stdout
    assert b"WORKER12345" not in (tmp_path / "new.db").read_bytes()


def test_a_mistake_in_the_design_blocks_no_backup(lab, tmp_path):
    Participant(lab.client(), "a1").answer()
    lab.edit("bonus = ", "bonsu = ")
    lab.run("backup", "--out", tmp_path / "backup.db")
    assert len(lab.export().trials) == 1


def test_the_wrong_file_is_neither_restored_nor_overwritten(lab, tmp_path):
    with Lab(tmp_path / "other") as other:
        other.run("backup", "--out", tmp_path / "other.db")
    for path in (tmp_path / "other.db", lab.folder / "study.toml"):
        assert "not a backup of this study" in lab.run("restore", path, fails=True).stderr
        assert "already exists" in lab.run("backup", "--out", path, fails=True).stderr


def back_up(lab, name):
    lab.run("backup", "--out", path := lab.folder.parent / name)
    return path


@pytest.mark.parametrize("order", list(permutations(["early", "late"])), ids="-".join)
@pytest.mark.parametrize("meanwhile", [0, 3])
@pytest.mark.long
def test_the_furthest_run_wins_in_any_order_of_restores(lab, order, meanwhile):
    lab.set(trials=9)
    person = Participant(lab.client(), "a1").answer(2)
    backups = {"early": back_up(lab, "early.db"), "late": person.finish() and back_up(lab, "late.db")}
    lab.lose_database()
    lab.run("restore", backups[order[0]])
    client = lab.client()
    if page := client.get(person.link).headers.get("Location"):
        Participant(client, None, page=page).answer(meanwhile, right=False).start()
    for name in (order[1], *order):
        lab.run("restore", backups[name])
    export = lab.export()
    assert (export.column("score"), len(export.trials), lab.bonuses()) == (["9"], 9, {"a1": "0.09"})


def test_every_later_decision_stays_in_force(any_lab):
    client = any_lab.client()
    people = {name: Participant(client, name).answer() for name in ("me", "stopper", "bot", "cleared")}
    any_lab.run("exclude", "cleared", "--reason", "slip")
    any_lab.log_in(client)
    backup, old_password = back_up(any_lab, "backup.db"), any_lab.password
    any_lab.run("mark-preview", "me")
    people["stopper"].submit("stop", answers="keep")
    any_lab.run("exclude", "bot", "--reason", "scripted")
    any_lab.run("exclude", "cleared", "--undo")
    any_lab.password = any_lab.run("password").stdout.split("Admin password: ")[1].split()[0]
    listed = any_lab.run("bonuses").stdout
    any_lab.lose_database()

    any_lab.run("restore", backup)

    assert any_lab.export().column("exclusion") == ["incomplete", "preview", "scripted", "withdrawn"]
    again = any_lab.run("bonuses")
    assert again.stdout == listed and "printed before" in again.stderr
    revoked, client = client.cookies, any_lab.client()
    client.cookies = revoked
    assert client.get("/admin").status_code == 303
    any_lab.log_in(client)
    assert old_password != any_lab.password


def test_someone_who_came_again_while_their_run_was_lost_is_paid_for_both_and_analysed_once(lab):
    lab.set(trials=2)
    client = lab.client()
    empty = back_up(lab, "empty.db")
    Participant(client, "a1").finish("first time")
    full = back_up(lab, "full.db")
    lab.lose_database()
    lab.run("restore", empty)
    lab.run("open")
    Participant(lab.client(), "a1").answer(right=False).finish("second time")
    assert "took part twice" in lab.run("restore", full).stdout
    exclusions = {row["strategy_text"]: row["exclusion"] for row in lab.export().participants}
    assert exclusions == {"first time": "", "second time": "retake"}
    assert lab.run("history", "a1").stdout.count(" owed") == 2
    assert lab.run("bonuses").stdout == "a1,0.02\na1,0.01\n"
    assert "Batch 1 is paid" in lab.mark_paid("a1,0.02\na1,0.01\n").stderr


@pytest.mark.parametrize("is_listed_early", [False, True])
def test_a_debt_is_paid_once_even_if_the_ledgers_copy_was_lost_too(lab, is_listed_early):
    Participant(lab.client(), "a1").answer(5)
    if is_listed_early:
        lab.run("bonuses")
    early = back_up(lab, "early.db")
    lab.mark_paid(lab.run("bonuses").stdout)
    late = back_up(lab, "late.db")
    lab.lose_database(with_ledger=True)
    assert "mark those lists as paid" in lab.run("restore", early).stdout
    lab.run("bonuses", *["--paid", 1] * is_listed_early)
    lab.run("restore", late)
    lab.run("correct", "a1", "--amount", "0.02", "--reason", "Goodwill")
    assert lab.run("bonuses").stdout == "a1,0.02\n"


@pytest.mark.parametrize("was_paid_twice", [False, True])
def test_what_is_entered_again_after_an_old_copy_of_the_folder_counts_once(any_lab, was_paid_twice):
    lab, copy = any_lab, any_lab.folder / "ledger.jsonl"
    Participant(lab.client(), "a1").answer(5)
    lab.run("close")
    early, old_ledger = back_up(lab, "early.db"), copy.read_bytes()
    lab.mark_paid(lab.run("bonuses").stdout)
    lab.run("correct", "a1", "--amount", "0.20", "--reason", "Goodwill")
    lab.run("correct", "a1", "--amount", "0.01", "--reason", "Monday")
    late = back_up(lab, "late.db")
    lab.lose_database()
    copy.write_bytes(old_ledger)
    assert "mark those lists as paid" in lab.run("restore", early).stdout
    lab.mark_paid(lab.run("bonuses").stdout if was_paid_twice else "a1,0.05")
    lab.run("correct", "a1", "--amount", "0.20", "--reason", "goodwill")
    lab.run("correct", "a1", "--amount", "0.01", "--reason", "Friday")
    said = lab.run("restore", late).stdout
    assert "now counts once" in said and said.count("has two corrections of one amount") == 1
    assert "now counts once" not in lab.run("restore", late).stdout
    assert lab.run("bonuses").stdout == ("a1,0.17\n" if was_paid_twice else "a1,0.22\n")


def test_a_restore_tells_of_a_batch_that_is_ahead_of_the_backup(lab):
    person = Participant(lab.client(), "a1").answer(2)
    early = back_up(lab, "early.db")
    person.answer(3)
    lab.run("bonuses")
    lab.lose_database()
    assert "Batches hold more for 1 person" in lab.run("restore", early).stdout
    assert "If a restore lost their answers, pay it as listed" in lab.run("bonuses").stderr


def test_a_restore_is_refused_while_the_study_is_served(lab, tmp_path):
    server = lab.serve()
    with server.client() as client:
        person = Participant(client, "a1").answer()
        backup = back_up(lab, "backup.db")
        for path in lab.folder.glob("study.db*"):
            path.rename(tmp_path / path.name)
        assert "Stop the server" in lab.run("restore", backup, fails=True).stderr
        assert person.send("answers", **person.message()).status_code == 503
    server.kill()
    wait_until(lambda: not is_served(lab.folder))
    assert "Restored 1" in lab.run("restore", backup).stdout
