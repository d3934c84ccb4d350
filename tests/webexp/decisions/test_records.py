from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.participant import Participant
from webexp.decisions import batches, door
from webexp.decisions.records import PATIENCE, Records
from webexp.storage import ledger
from webexp.storage.scrubbing import scrub


def elsewhere(act, *arguments):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(act, *arguments).result()


@pytest.fixture
def person(any_lab):
    return Participant(any_lab.client(), "a1").answer(2)


@pytest.fixture
def records(any_lab, person):
    return Records(any_lab.folder, any_lab.database(), scrub)


def test_answers_are_stored_while_a_decision_reads(any_lab, person, records):
    def open_slowly(connection):
        lines = batches.debts(connection).listable
        elsewhere(person.answer)
        return batches.new_batch(connection, lines)

    assert [line.cents for line in records.decide(open_slowly).lines] == [2]
    any_lab.run("bonuses", "--paid", 1)
    assert any_lab.bonuses() == {"a1": "0.01"}


def test_a_debt_that_another_decision_lists_meanwhile_is_not_listed_again(records):
    rivals = [batches.open_batch]

    def open_slowly(connection):
        lines = [] if batches.open_numbers(connection) else batches.debts(connection).listable
        while rivals:
            elsewhere(records.decide, rivals.pop())
        return lines and batches.new_batch(connection, lines)

    assert records.decide(open_slowly) == []
    assert records.database.read(batches.open_line_count) == 1


def test_a_decision_that_is_overtaken_again_and_again_gets_its_turn(records):
    rivals = [ledger.Kind.EXPORT] * PATIENCE

    def close_slowly(connection):
        if rivals:
            elsewhere(records.decide, ledger.record, rivals.pop())
        door.close(connection)

    records.decide(close_slowly)
    kinds = [entry.kind for entry in records.database.read(ledger.entries)]
    assert kinds[-PATIENCE - 1 :] == ["export"] * PATIENCE + ["close"]


def test_a_decision_on_many_people_keeps_each_value(records):
    notes = ["", "null", "12", '["a"]', 'a "b" \\ c\n', "Käse 🧀"]
    details = [{"participant": f"p{n}", "cents": n - 2, "note": note} for n, note in enumerate(notes)]
    records.decide(ledger.record_all, ledger.Kind.CORRECTION, details)
    stored = records.database.read(ledger.entries)[-len(notes) :]
    assert [(one.participant, one.cents, one.note) for one in stored] == [
        tuple(one.values()) for one in details
    ]
