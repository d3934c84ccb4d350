import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, update

from tests.support.lab import Lab, read_csv
from tests.support.participant import Participant
from webexp.storage import schema

# One simulated study per released format. They are never edited or made again.
RELEASED = sorted((Path(__file__).parents[1] / "released").iterdir())


def test_sqlite_is_durable_and_private(lab):
    lab.client()
    with lab.database().snapshot() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["wal", 2]  # 2 is FULL
    assert (lab.folder / "study.db").stat().st_mode & 0o077 == 0


def test_the_migrations_build_the_declared_schema(any_lab):
    any_lab.client()
    with any_lab.database().snapshot() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.name)
def test_a_study_from_each_release_opens_whole(any_lab, release, tmp_path):
    shutil.copytree(release / "study", any_lab.folder, dirs_exist_ok=True)
    with closing(sqlite3.connect(any_lab.folder / "study.db")) as connection:
        connection.executescript((release / "database.sql").read_text("utf-8"))
    if any_lab.database_url:
        any_lab.run("restore", any_lab.folder / "study.db")
    export = any_lab.export()
    for file, rows in (("participants.csv", export.participants), ("trials.csv", export.trials)):
        stored = read_csv(release / "export" / file)
        assert [{name: row[name] for name in stored[0]} for row in rows] == stored
    assert any_lab.bonuses() == {"corrected": "0.25", "midway": "0.02", "erased": "0.01"}
    client = any_lab.client()
    resumed = Participant(client, None, page=client.get("/?participant=midway").headers["Location"])
    assert "4 of 4" in resumed.finish().read()


def test_a_database_from_a_later_release_is_refused(lab):
    lab.client()
    with lab.database().transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in lab.run("bonuses", fails=True).stderr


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


def test_one_refusal_in_a_group_of_writes_undoes_only_itself(lab):
    lab.client()
    database = lab.database()

    def count(connection, number):
        counted = connection.scalar(select(schema.study.c.consented))
        connection.execute(update(schema.study).values(consented=[*counted, number]))
        time.sleep(0.001)
        return 1 / (number % 5)

    with ThreadPoolExecutor(20) as pool:
        writes = [pool.submit(database.write, count, number) for number in range(100)]
    kept = [number for number in range(100) if number % 5]
    assert [write.result() for write in writes if not write.exception()] == [
        1 / (number % 5) for number in kept
    ]
    with database.snapshot() as connection:
        assert sorted(connection.scalar(select(schema.study.c.consented))) == kept


def test_the_server_loads_no_analysis_library():
    code = (
        "import sys, webexp.app; print({'pandas', 'numpy', 'matplotlib', 'statsmodels'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
