from pathlib import Path

import pytest

from tests.support.participant import Participant

SECRET = "my very private words"


def stored_bytes(lab):
    if not lab.database_url:
        return b"".join(path.read_bytes() for path in lab.folder.iterdir())
    with lab.database().transaction() as connection:
        connection.exec_driver_sql("CHECKPOINT")
        file = "current_setting('data_directory') || '/' || pg_relation_filepath('participants')"
        return Path(connection.exec_driver_sql(f"SELECT {file}").scalar()).read_bytes()


@pytest.mark.parametrize("how", ["participant", "experimenter", "age"])
def test_erased_answers_leave_the_files_and_the_pay_stays(any_lab, how):
    any_lab.set(trials=3)
    client = any_lab.client()
    Participant(client, "other").finish("words that stay")
    person = Participant(client, "gone").answer_all()
    person.submit("strategy", strategy_text=SECRET)
    assert SECRET.encode() in stored_bytes(any_lab)
    if how == "participant":
        person.submit("stop", answers="erase")
    elif how == "experimenter":
        any_lab.run("erase", "gone")
    else:
        person.finish(age="16", confirmed_age="16")

    assert SECRET.encode() not in stored_bytes(any_lab)
    assert "have been erased" in person.read() and "What this study was about" in person.read()
    export = any_lab.export()
    (row,) = [row for row in export.participants if row["exclusion"]]
    assert row["exclusion"] == ("age" if how == "age" else "erased")
    assert row["condition"] and not any(row[name] for name in ("age", "strategy_text", "score", "bonus"))
    assert len(export.trials) == 3 and "words that stay" in export.text
    assert any_lab.bonuses() == {"other": "0.03", "gone": "0.03"}
    assert "already taken part" in client.get(person.link).text


def test_files_are_scrubbed_only_once_no_reader_is_in_the_way(any_lab):
    Participant(any_lab.client(), "a1")
    database = any_lab.database()
    with database.snapshot() as reader:
        reader.exec_driver_sql("SELECT count(*) FROM participants")
        Participant(any_lab.client(), "b2")
        assert not database.scrub()
    assert database.scrub()


def test_stopping_keeps_the_answers_and_ends_the_run(lab):
    lab.set(completion_code="C0DE")
    person = Participant(lab.client(), "a1").answer(4)
    person.submit("stop", answers="keep")
    assert "What this study was about" in person.read() and "C0DE" not in person.read()
    assert person.send("answers", **person.message()).status_code == 409
    export = lab.export()
    assert (export.column("exclusion"), len(export.trials)) == (["withdrawn"], 4)
    assert lab.bonuses() == {"a1": "0.04"}


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_someone_who_guesses_an_id_cannot_erase_the_run(lab, method):
    client = lab.client()
    person = Participant(client, "a1").answer(4)
    client.request(
        method, "/consent" if method == "POST" else "/", params={"participant": "a1"}, data={"agree": "yes"}
    )
    assert "write to" in client.get(f"{person.page}/stop").text
    person.submit("stop", answers="erase")
    assert len(lab.export().trials) == 4


def test_ids_are_removed_only_once_everyone_is_done_and_paid(any_lab):
    any_lab.set(trials=2)
    client = any_lab.client()
    person = Participant(client, "WORKER12345").answer()
    assert "still taking part" in any_lab.run("remove-ids", "--yes", fails=True).stderr
    person.finish("Signed, WORKER12345")
    any_lab.run("correct", "WORKER12345", "--amount", "0.10", "--reason", "Mail from WORKER12345")
    assert "still owed" in any_lab.run("remove-ids", "--yes", fails=True).stderr
    any_lab.mark_paid(any_lab.run("bonuses").stdout)
    any_lab.run("remove-ids", "--yes")
    assert b"WORKER12345" not in stored_bytes(any_lab)
    assert any_lab.export().column("strategy_text") == ["Signed, [ID]"]
    assert client.get(person.link).status_code == 403
