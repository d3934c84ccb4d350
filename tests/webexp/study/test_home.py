import shutil
from copy import copy

from tests.support.participant import Participant


def copied(lab, name):
    other = copy(lab)
    other.folder = shutil.copytree(lab.folder, lab.folder.with_name(name))
    return other


def test_a_copy_beside_its_original_is_refused(any_lab, tmp_path):
    Participant(any_lab.client(), "a1").answer()
    any_lab.run("backup", "--out", tmp_path / "backup.db")
    other = copied(any_lab, "second")
    other.set(title="Another study")
    for command in (
        ["check"],
        ["serve", "--port", 0],
        ["bonuses"],
        ["export", "--out", tmp_path / "data"],
        ["restore", tmp_path / "backup.db"],
    ):
        assert "webexp init NEW --from" in other.run(*command, fails=True).output
    assert any_lab.bonuses() == {"a1": "0.01"}


def test_a_copy_is_refused_even_before_the_study_has_run(lab):
    assert "is a copy" in copied(lab, "second").run("check", fails=True).output


def test_a_moved_study_goes_on_and_its_copy_is_still_a_copy(lab):
    Participant(lab.client(), "a1").answer()
    lab.close()
    other = copied(lab, "second")
    lab.folder = lab.folder.rename(lab.folder.with_name("renamed"))
    assert lab.bonuses() == {"a1": "0.01"}
    assert "renamed" in other.run("bonuses", fails=True).stderr
    shutil.rmtree(lab.folder)
    assert other.run("bonuses").stdout == "a1,0.01\n"


def test_an_exact_copy_on_a_shared_database_is_another_host(lab, postgres):
    lab.database_url = postgres.new_database()
    page = Participant(lab.client(), "a1").answer().page
    Participant(copied(lab, "host").client(), None, page=page).answer()
    assert lab.bonuses() == {"a1": "0.02"}


def test_an_old_copy_in_the_originals_old_place_is_a_copy(lab):
    Participant(lab.client(), "a1").answer()
    lab.close()
    archived, place = copied(lab, "archived"), lab.folder
    lab.folder = place.rename(place.with_name("renamed"))
    lab.mark_paid(lab.run("bonuses").stdout)
    archived.folder = archived.folder.rename(place)
    assert "renamed" in archived.run("bonuses", fails=True).stderr
    assert not lab.run("bonuses").stdout


def test_copies_from_before_folders_knew_their_place_can_both_pay(lab, caplog):
    Participant(lab.client(), "a1").answer()
    lab.close()
    (lab.folder / "folder.path").unlink()
    earlier = copied(lab, "earlier")
    lab.run("check")
    assert "is a copy" in copied(lab, "later").run("bonuses", fails=True).stderr
    assert earlier.run("bonuses").stdout == "a1,0.01\n" and "Pay them from one folder only" in caplog.text
