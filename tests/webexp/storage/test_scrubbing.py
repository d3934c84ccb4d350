import re
from random import Random

from sqlalchemy import delete, insert, select, update

from tests.support.participant import Participant
from webexp.storage import ledger, remnants
from webexp.storage.schema import participants, trials
from webexp.storage.scrubbing import scrub


def fill(connection, people):
    """Rows grow and arrive out of order, as a study's do, so that SQLite rearranges its pages."""
    chance = Random(1)
    run, trial = (connection.execute(select(table)).one()._asdict() for table in (participants, trials))
    for table in (trials, participants):
        connection.execute(delete(table))
    run |= {"recruiter_id": None, "id_key": None, "visit": None, "started_at": 1, "seen_at": 1}
    for start in range(0, len(people), 30):
        some = people[start : start + 30]
        connection.execute(
            insert(participants), [run | {"id": one, "token": one[:6], "link_token": one[:6]} for one in some]
        )
        for number in range(1, 41):
            words = ({"participant": one, "trial": number, "cue": "x" * chance.randrange(30)} for one in some)
            connection.execute(insert(trials), [trial | {"choice": "word"} | one for one in words])
        for one in some:
            text = f"<{one[::-1]}>" * chance.randrange(1, 40)
            connection.execute(update(participants).where(participants.c.id == one), {"strategy_text": text})


def test_a_large_file_in_use_is_rewritten_only_if_it_has_a_trace(lab, monkeypatch):
    monkeypatch.setattr("webexp.storage.scrubbing.SMALL_BYTES", 0)
    Participant(lab.client(), "a1").answer()
    database, chance = lab.database(), Random(2)
    people = [f"p{chance.getrandbits(48):012x}" for _ in range(600)]
    database.write(fill, people)
    database.checkpoint()
    traced = remnants.mentioned(database.file, people)
    assert 0 < len(traced) < len(people) / 4

    def erase(connection, some):
        ledger.record_all(connection, ledger.Kind.ERASURE, ({"participant": one} for one in some))
        connection.execute(delete(trials).where(trials.c.participant.in_(some)))
        connection.execute(update(participants).where(participants.c.id.in_(some)), {"strategy_text": None})

    def is_left(person):
        text, answer = f"<{person[::-1]}>", f"{person[-6:]}.?x*word"
        return re.search(f"{text}|{answer}".encode(), lab.stored_bytes(), re.DOTALL)

    def version():
        """VACUUM raises it."""
        return database.read(lambda connection: connection.exec_driver_sql("PRAGMA schema_version").scalar())

    Participant(lab.client(), "b2").answer()
    before, untraced = version(), min(set(people) - traced)
    database.write(erase, [untraced])
    assert scrub(database) and not is_left(untraced) and version() == before

    database.write(erase, sorted(traced))
    database.checkpoint()
    assert any(map(is_left, traced))
    assert scrub(database) and not any(map(is_left, traced)) and version() > before

    before = version()
    database.write(lambda connection: connection.execute(update(participants), {"seen_at": 1}))
    assert scrub(database) and version() > before
