import sys
import time
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select, update

from tests.support.server import wait_until
from webexp.storage import schema
from webexp.storage.designs import study_row
from webexp.storage.group_commit import GroupCommit


def close(connection, items):
    return [connection.execute(update(schema.study).values(closed=True)) for _ in items]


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


def test_nobody_is_told_of_a_commit_that_was_cut_short(lab):
    lab.client()
    database = lab.database()
    group = GroupCommit(database.transaction)

    with ThreadPoolExecutor(4) as pool:
        with group._lock:  # so that all four share a commit
            writes = [
                pool.submit(group.run, job, None) for job in (close, lambda *_: sys.exit(), close, close)
            ]
            wait_until(lambda: len(group._waiting) == 4)
        assert all(write.exception() for write in writes)
    assert not database.read(lambda connection: connection.scalar(select(schema.study.c.closed)))


def test_on_postgresql_a_locked_row_holds_up_only_its_own_write(lab, postgres):
    lab.database_url = postgres.new_database()
    lab.client()
    database = lab.database()
    group = GroupCommit(database.transaction)

    with ThreadPoolExecutor(2) as pool:
        with database.transaction() as holder:
            study_row(holder, lock=True)
            with group._lock:  # so that both share a group
                blocked, free = (
                    pool.submit(group.run, job, None) for job in (close, lambda one, _: [study_row(one)])
                )
                wait_until(lambda: len(group._waiting) == 2)
            assert not free.result().closed and not blocked.done()
        blocked.result()
    assert database.read(study_row).closed
