import shutil

import pytest

from tests.support.lab import Lab
from tests.support.participant import Participant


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
    assert (after.participants, after.trials, after.study) == (
        before.participants,
        before.trials,
        before.study,
    )

    client = lab.client()
    assert "3 of 3" in Participant(client, None, page=page).finish().read()
    assert client.get("/?participant=c3").status_code == 403
    lab.log_in(client)("/admin/door", closed="no")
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
    assert "id removal" in lab.run("restore", tmp_path / "backup.db").stdout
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
