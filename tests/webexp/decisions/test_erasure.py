import pytest

from tests.support.participant import Participant
from webexp.storage.scrubbing import scrub

SECRET = "my very private words"


@pytest.mark.parametrize("how", ["participant", "experimenter", "age"])
def test_erased_answers_leave_the_files_and_the_pay_stays(any_lab, how):
    any_lab.set(trials=3)
    client = any_lab.client()
    Participant(client, "other").finish("words that stay")
    person = Participant(client, "gone").answer_all()
    person.submit("strategy", strategy_text=SECRET)
    assert SECRET.encode() in any_lab.stored_bytes()
    if how == "participant":
        person.submit("stop", answers="erase")
    elif how == "experimenter":
        any_lab.run("erase", "gone")
    else:
        person.finish(age="16", confirmed_age="16")

    assert SECRET.encode() not in any_lab.stored_bytes()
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
        assert not scrub(database)
    assert scrub(database)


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
    assert b"WORKER12345" not in any_lab.stored_bytes()
    assert any_lab.export().column("strategy_text") == ["Signed, [ID]"]
    assert client.get(person.link).status_code == 403
    assert "take part and be paid again" in any_lab.run("open", fails=True).stderr
    any_lab.run("remove-ids")


def test_notes_go_with_the_person_and_an_erasure_is_final(any_lab):
    Participant(any_lab.client(), "a1").answer()
    any_lab.run("exclude", "a1", "--reason", "bot", "--note", SECRET)
    any_lab.run("correct", "a1", "--amount", "0.10", "--reason", SECRET)
    any_lab.run("erase", "a1")
    assert SECRET.encode() not in any_lab.stored_bytes()
    code = any_lab.run("history", "a1").stdout.splitlines()[-1].split()[0]
    assert "cannot be brought back" in any_lab.run("undo", code, fails=True).stderr
    assert any_lab.bonuses() == {"a1": "0.11"}


def test_postgresql_keeps_no_sample_of_personal_columns(lab, postgres):
    lab.database_url = postgres.new_database()
    lab.set(trials=1)
    client = lab.client()
    for number in range(3):
        Participant(client, f"WORKER{number}").finish(SECRET)
    with lab.database().transaction() as connection:
        connection.exec_driver_sql("ANALYZE")
        sampled = connection.exec_driver_sql("SELECT string_agg(s::text, '') FROM pg_stats s").scalar()
    assert "finished" in sampled
    assert not [text for text in (SECRET, "WORKER", "worker1", "female") if text in sampled]
