import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from click.testing import CliRunner
from sqlalchemy import MetaData, create_engine, insert, select

import analysis.commands
from tests.support.dashboard import logged_in
from tests.support.lab import read_csv
from tests.support.participant import Participant
from webexp.storage import schema
from webexp.storage.migrations import alembic_config

# Simulated studies as each release left them. They are never edited or made again.
RELEASED = sorted((Path(__file__).parents[1] / "released").iterdir())
IN_PROGRESS = RELEASED[0] / "in-progress"


def load(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text("utf-8"))
    return path


def install(lab, release):
    """Puts a released study where `lab` looks, with its database still at the released revision."""
    shutil.rmtree(lab.folder)
    shutil.copytree(release / "study", lab.folder)
    file = load(release / "database.sql", lab.folder / "study.db")
    if lab.database_url:
        old, engine = MetaData(), create_engine(f"sqlite:///{file}")
        with engine.connect() as source, lab.database().transaction() as target:
            old.reflect(source)
            command.upgrade(alembic_config(target), source.scalar(select(old.tables["alembic_version"])))
            for table in old.sorted_tables:
                rows = source.execute(select(table)).mappings().all()
                if rows and table.name != "alembic_version":
                    target.execute(insert(table), rows)
            target.exec_driver_sql("ANALYZE")
        engine.dispose()
        file.unlink()


def test_the_migrations_build_the_declared_schema(any_lab):
    any_lab.client()
    with any_lab.database().snapshot() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def holds(new, old):
    """Whether it says all that the old did. It may have gained keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return all(holds(*pair) for pair in zip(new, old, strict=True))
    return new == old


def test_a_database_from_a_later_release_is_refused(lab):
    lab.client()
    with lab.database().transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in lab.run("bonuses", fails=True).stderr


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.name)
def test_a_study_from_each_release_opens_whole(any_lab, release):
    install(any_lab, release)
    export = any_lab.export()
    assert len(analysis.load(release / "export").trials) == len(export.trials)
    for file, rows in (("participants.csv", export.participants), ("trials.csv", export.trials)):
        stored = read_csv(release / "export" / file)
        assert [{name: row[name] for name in stored[0]} for row in rows] == stored
    assert holds(export.study["designs"], json.loads((release / "export/study.json").read_bytes())["designs"])
    assert any_lab.bonuses() == {"corrected": "0.25", "midway": "0.02", "erased": "0.01"}
    client = any_lab.client()
    resumed = Participant(client, None, page=client.get("/?participant=midway").headers["Location"])
    assert "4 of 4" in resumed.finish().read()
    with any_lab.database().snapshot() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        if any_lab.database_url and release.name == "0.1.0":  # which let PostgreSQL keep samples of IDs
            assert (
                "midway"
                not in connection.exec_driver_sql("SELECT string_agg(s::text, '') FROM pg_stats s").scalar()
            )


def test_in_a_study_of_0_1_0_the_weak_word_is_the_better_and_the_rewarded_one(lab):
    install(lab, RELEASED[0])
    export = lab.export()
    assert all(row["correct"] == row["chose_weak"] == row["rewarded"] for row in export.trials)
    assert all(float(row["regret"]) == 1 - int(row["correct"]) for row in export.trials)


def test_a_study_in_progress_goes_through_to_the_same_report(any_lab, tmp_path):
    install(any_lab, IN_PROGRESS)
    assert "is ready" in any_lab.run("check").stdout
    printed = any_lab.run("bonuses")
    assert sorted(printed.stdout.split()) == sorted((IN_PROGRESS / "printed.txt").read_text().split())
    assert "printed before" in printed.stderr
    # The backup has a list open that was paid later, and knows of no withdrawal or preview.
    any_lab.run("restore", load(IN_PROGRESS / "backup.sql", tmp_path / "backup.db"))
    any_lab.run("bonuses", "--mark-paid", IN_PROGRESS / "printed.txt")
    assert any_lab.run("bonuses").stdout == "midway,0.01\n"

    export = any_lab.export()
    assert list(filter(None, export.column("exclusion"))) == ["incomplete", "preview", "withdrawn"]
    arguments = ["report", export.folder, "--out", tmp_path / "report", "--codes", IN_PROGRESS / "codes.csv"]
    done = CliRunner().invoke(analysis.commands.main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    then, now = (
        json.loads((place / "results.json").read_bytes()) for place in (IN_PROGRESS, tmp_path / "report")
    )
    assert (now["n"], now["randomised"]) == (then["n"], then["randomised"])
    for name, test in then["tests"].items():
        for key in ("statistic", "p"):
            assert now["tests"][name].get(key) == pytest.approx(test.get(key)), name

    (token,) = re.findall(r"VALUES\('p\w+','(\S+?)','midway'", (IN_PROGRESS / "database.sql").read_text())
    assert "6 of 6" in Participant(any_lab.client(), None, page=f"/p/{token}").finish().read()


def test_a_backup_of_an_earlier_release_is_restored_beside_its_later_decisions(lab, tmp_path):
    install(lab, IN_PROGRESS)
    lab.run("bonuses", "--look")
    lab.lose_database()
    lab.run("restore", load(IN_PROGRESS / "backup.sql", tmp_path / "backup.db"))
    assert list(filter(None, lab.export().column("exclusion"))) == ["incomplete", "preview", "withdrawn"]
    assert not lab.bonuses()


def change_as_0_1_0_did(lab, statement):
    with closing(sqlite3.connect(lab.folder / "study.db")) as connection, connection:
        connection.execute(statement)


def test_a_printed_list_settles_though_0_1_0_took_a_previews_id(lab):
    install(lab, IN_PROGRESS)
    change_as_0_1_0_did(
        lab,
        "UPDATE participants SET preview = 1, exclusion = 'preview', recruiter_id = NULL "
        "WHERE recruiter_id = 'simulated-5'",
    )
    assert "Batch 1 is paid" in lab.run("bonuses", "--mark-paid", IN_PROGRESS / "printed.txt").stderr


def test_of_several_unmarked_lists_only_the_file_tells_which_was_paid(lab):
    install(lab, IN_PROGRESS)
    change_as_0_1_0_did(
        lab, "INSERT INTO listed_bonuses SELECT id, 2, 2e9 FROM participants WHERE recruiter_id = 'midway'"
    )
    assert "several lists" in (mixed := lab.run("bonuses")).stderr and not mixed.stdout
    assert "several lists" in lab.run("bonuses", "--paid", 1, fails=True).stderr
    lab.password = re.search(r"Admin password: (\S+)", lab.run("password").stdout)[1]
    page = logged_in(lab, address="/admin/pay")
    assert "several lists" in page and "midway" not in page.response.text
    lab.run("bonuses", "--mark-paid", IN_PROGRESS / "printed.txt")
    assert lab.run("bonuses").stdout == "midway,0.01\n" and "midway,0.01" in page.open("/admin/pay")


def test_a_new_payment_is_not_taken_for_an_equal_one_that_0_1_0_recorded(lab, tmp_path):
    install(lab, IN_PROGRESS)
    for kind in ("correction", "payment"):
        change_as_0_1_0_did(
            lab,
            f"INSERT INTO ledger SELECT '{kind}', '{kind}', participant, cents, '', 1 "
            "FROM listed_bonuses LIMIT 1",
        )
    mark = ("bonuses", "--mark-paid", IN_PROGRESS / "printed.txt")
    assert "was paid this amount before" in lab.run(*mark, fails=True).stderr
    assert "Batch 1 is paid" in lab.run(*mark, "--paid", 1).stderr


def test_two_runs_under_two_spellings_are_named_and_no_restore_excludes_one(lab, tmp_path):
    install(lab, IN_PROGRESS)
    change_as_0_1_0_did(
        lab, "UPDATE participants SET recruiter_id = 'SIMULATED-4' WHERE recruiter_id = 'simulated-5'"
    )
    assert "took part 2 times" in lab.run("bonuses").stderr
    before = lab.export().participants
    lab.run("backup", "--out", tmp_path / "backup.db")
    lab.lose_database()
    lab.run("restore", tmp_path / "backup.db")
    assert lab.export().participants == before


def test_an_id_with_two_runs_is_excluded_and_erased_whole(lab):
    install(lab, IN_PROGRESS)
    change_as_0_1_0_did(
        lab, "UPDATE participants SET recruiter_id = 'SIMULATED-4' WHERE recruiter_id = 'simulated-5'"
    )
    before = Counter(lab.export().column("exclusion"))
    assert lab.run("exclude", "simulated-4", "--reason", "bot").stdout.count("consented on") == 2
    assert lab.export().column("exclusion").count("bot") == 2
    lab.run("exclude", "simulated-4", "--undo")
    assert Counter(lab.export().column("exclusion")) == before
    lab.run("erase", "simulated-4")
    assert lab.export().column("exclusion").count("erased") == before["erased"] + 2


def test_an_inherited_list_offers_nobody_twice_and_tells_of_a_later_correction(lab):
    install(lab, IN_PROGRESS)
    change_as_0_1_0_did(
        lab,
        "UPDATE study SET recruitment = json_set(recruitment, '$.recruiter', 'prolific')",
    )
    change_as_0_1_0_did(
        lab,
        "INSERT INTO ledger SELECT 'less', 'correction', id, -1, '', 2e9 FROM participants "
        "WHERE recruiter_id = 'simulated-4'",
    )
    result = lab.run("bonuses")
    assert "simulated-5," in result.stdout and "simulated-5" not in result.stderr
    assert "simulated-4 is no longer owed that much" in result.stderr
