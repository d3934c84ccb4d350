import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.support.participant import Participant
from webexp.storage.scrubbing import scrub


def test_sqlite_is_durable_and_private(lab):
    lab.client()
    with lab.database().snapshot() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["wal", 2]  # 2 is FULL
    assert (lab.folder / "study.db").stat().st_mode & 0o077 == 0


def test_no_write_or_checkpoint_of_sqlite_overlaps_another(lab, monkeypatch):
    lab.client()
    database = lab.database()
    monkeypatch.setattr("webexp.storage.locks.WAIT_S", 0.01)
    with ThreadPoolExecutor(1) as elsewhere, database.transaction():
        for other in (database, lab.database()):
            for act in (other.checkpoint, partial(scrub, other), other.check_health):
                assert re.search(r"\.study\.db\.lock.* is locked", str(elsewhere.submit(act).exception()))


def test_a_database_in_sql_ascii_keeps_any_text(lab, postgres):
    lab.database_url = postgres.new_database("TEMPLATE template0 ENCODING 'SQL_ASCII'")
    lab.set(trials=1, title="Wörter")
    lab.run("check")
    Participant(lab.client(), "a1").finish("Käse 🧀")
    assert lab.export().column("strategy_text") == ["Käse 🧀"]


def test_a_database_that_cannot_hold_any_text_is_refused(lab, postgres):
    lab.database_url = postgres.new_database("TEMPLATE template0 ENCODING 'LATIN1'")
    assert "LATIN1" in lab.run("check", fails=True).output


def test_the_study_runs_behind_pgbouncer(lab, postgres):
    with postgres.pooled(postgres.new_database()) as lab.database_url:
        lab.set(trials=12)
        client = lab.client()
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(lambda number: Participant(client, f"w{number}").finish(), range(6)))
        lab.run("erase", "w0")
        assert len(lab.export().trials) == 60
        lab.close()
