import pytest

from tests.support.lab import Lab


def test_another_studys_database_is_refused(any_lab, tmp_path):
    any_lab.client()
    with Lab(tmp_path / "other") as other:
        other.database_url = any_lab.database_url or f"sqlite:///{any_lab.folder / 'study.db'}"
        assert "belongs to another study" in other.run("bonuses", fails=True).stderr


def test_a_fresh_database_is_refused_once_the_study_has_used_another(any_lab, tmp_path):
    any_lab.client()
    any_lab.database_url = None if any_lab.database_url else f"sqlite:///{tmp_path / 'fresh.db'}"
    before = sorted(tmp_path.rglob("*"))
    for command in (("serve", "--port", 0), ("export", "--out", tmp_path / "data"), ("bonuses",), ("check",)):
        assert "has used another database" in any_lab.run(*command, fails=True).output
    assert sorted(tmp_path.rglob("*")) == before


def test_sqlite_is_refused_where_the_disk_is_wiped(lab, monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    assert "set DATABASE_URL" in lab.run("serve", fails=True).stderr


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("nonsense", "not an address"),
        ("sqlite://", "names no"),
        ("mysql://u:hunter2@localhost/x", "names no"),
    ],
)
def test_a_bad_database_url_is_explained_without_its_password(lab, url, cause):
    lab.database_url = url
    message = lab.run("bonuses", fails=True).stderr
    assert cause in message and "hunter2" not in message
