"""Merges a backup into the database. In any order of restores, no work is lost and every decision holds."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Row, Select, delete, func, insert, select, update

from stimuli.errors import InputError
from webexp.decisions import accounts, door, erasure, standing
from webexp.decisions.history import Decision, describe
from webexp.decisions.parted import Reunion, repeat_undoings, reunite
from webexp.decisions.records import Records
from webexp.decisions.retakes import exclude_retakes, hold_back_the_unmatched, second_runs
from webexp.participation.participant import change
from webexp.participation.steps import Step
from webexp.storage import ledger, ledger_copy, schema
from webexp.storage.backup import copy_rows, scratch_copy
from webexp.storage.designs import study_row
from webexp.storage.ledger import Entry, Kind
from webexp.storage.locks import is_served
from webexp.storage.migrations import migrate
from webexp.storage.opening import explained, owned_database_id, refuse_a_copy, remember
from webexp.storage.schema import participants, trials
from webexp.storage.slots import recount

_AT_ONCE = 1000
_p = participants.c


@dataclass(frozen=True)
class Restored:
    people: int
    # Decisions that the backup did not know of. They all still hold.
    later: list[Decision]
    # People in those whom neither the backup nor the database has.
    lost: set[str]
    # Second runs of people who came again while their first was lost.
    retakes: list[str]
    # People who may be among those whose IDs and answers are gone.
    unmatched: list[str]
    reunion: Reunion
    # People who are listed or paid for more than these data show that they earned.
    overdrawn: int
    awaits_opening: bool
    # Whether some are back after their removal.
    has_ids_again: bool
    # If the database was empty: the last moment of which the backup or the ledger's copy knows.
    known_until: float | None


def restore(records: Records, backup: Path) -> Restored:
    folder, database = records.folder, records.database
    refuse_a_copy(folder, database)
    if is_served(folder):
        raise InputError(f"{folder} is being served. Stop the server, restore, and start it again.")
    owned_database_id(folder, database)
    with _opened(folder, backup) as source, database.exclusive() as target:
        migrate(target, str(database))
        was_empty = _restore_study(source, target)
        known_retakes = second_runs(source) | second_runs(target)
        present = set(target.scalars(select(_p.id)))
        people = _restore_people(source, target)
        backed_up = {entry.id: entry for entry in ledger.entries(source)}
        stored = {entry.id: entry for entry in ledger.entries(target)}
        known = ledger_copy.read(folder) | stored
        if missing := [one._asdict() for key, one in (backed_up | known).items() if key not in stored]:
            target.execute(insert(schema.ledger), missing)
        repeat_undoings(target, backed_up, known)
        _uphold(target)
        retakes = exclude_retakes(target, known_retakes)
        unmatched = [] if was_empty else hold_back_the_unmatched(target, present)
        reunion = reunite(target, backed_up, known)
        overdrawn = sum(cents < 0 for cents in accounts.unlisted(target).values())
        known_until = _last_moment(source, backed_up | known) if was_empty else None
        if known_until is not None:
            ledger.record(target, Kind.LOSS, at=max(time.time(), known_until))  # this host's clock may lag
            door.close(target)  # the experimenter first has to learn what was lost
        later = [entry for entry in ledger.entries(target) if entry.id in known and entry.id not in backed_up]
        lost = {entry.participant for entry in later if entry.participant} - set(
            target.scalars(select(_p.id))
        )
        awaits_opening = study_row(target).closed and not door.is_closed_for_good(target)
        has_ids_again = door.is_closed_for_good(target) and not erasure.are_ids_gone(target)
        restored = Restored(
            people,
            describe(target, later),
            lost,
            retakes,
            unmatched,
            reunion,
            overdrawn,
            awaits_opening,
            has_ids_again,
            known_until,
        )
    remember(folder, database)
    if database.read(ledger.latest, Kind.ERASURE, Kind.ID_REMOVAL):
        records.clear_traces()
    return restored


@contextmanager
def _opened(folder: Path, backup: Path) -> Iterator[Connection]:
    """A migrated copy, so that the backup itself stays as it is."""
    with scratch_copy(backup) as copy:
        try:
            with explained(copy):
                is_ours = owned_database_id(folder, copy) is not None
        except InputError:
            is_ours = False
        if not is_ours:
            raise InputError(
                f"{backup} is damaged, or not a backup of this study. Name a file from `webexp backup`."
            )
        with copy.exclusive() as connection:
            migrate(connection, str(backup))
        with copy.snapshot() as connection:
            yield connection


def _restore_study(source: Connection, target: Connection) -> bool:
    """True if the database was empty."""
    designs = select(schema.designs.c.id)
    copy_rows(source, target, schema.designs, list({*source.scalars(designs)} - {*target.scalars(designs)}))
    if target.scalar(select(schema.study.c.id).with_for_update()):
        return False
    # The new ID makes the folder refuse the database that was left behind.
    fresh = {"database_id": secrets.token_hex(8), "secret_key": secrets.token_hex(32), "setup_token": None}
    target.execute(insert(schema.study), study_row(source)._asdict() | fresh)
    return True


def _last_moment(source: Connection, entries: dict[str, Entry]) -> float:
    stored = (source.scalar(select(func.max(column))) for column in (_p.seen_at, schema.designs.c.created_at))
    return max(*filter(None, stored), *(entry.at for entry in entries.values()), 0)


def _restore_people(source: Connection, target: Connection) -> int:
    restored = 0
    for some in source.scalars(select(_p.id).order_by(_p.id)).partitions(_AT_ONCE):
        here = {row.id: row for row in target.execute(_rows(some).with_for_update())}
        new = [person for person in some if person not in here]
        further = [row.id for row in source.execute(_rows(list(here))) if _merge(target, here[row.id], row)]
        target.execute(delete(trials).where(trials.c.participant.in_(further)))
        copy_rows(source, target, participants, new)
        copy_rows(source, target, trials, new + further)
        restored += len(new + further)
    return restored


def _rows(people: Sequence[str]) -> Select:
    return select(participants).where(_p.id.in_(people))


def _merge(target: Connection, here: Row, backed_up: Row) -> bool:
    """Keeps whichever got further, and the higher bonus. True if that is the backup's."""
    is_further = _progress(backed_up) > _progress(here)
    kept = (backed_up if is_further else here)._asdict() | {
        "earned_cents": max(here.earned_cents, backed_up.earned_cents),
        "recruiter_id": here.recruiter_id or backed_up.recruiter_id,
        "id_key": here.id_key or backed_up.id_key,
    }
    if kept != here._asdict():
        change(target, here.id, **kept)
    return is_further and not here.erased


def _progress(row: Row) -> tuple[object, ...]:
    # Of two ways through the same trials, the first was made without having seen them.
    attempts = sum(map(len, row.answers.values()))
    return Step(row.step).position, len(row.results), attempts, row.intent is not None, -row.seen_at


def _uphold(target: Connection) -> None:
    decided = select(schema.ledger.c.participant).where(schema.ledger.c.kind.in_(standing.KINDS))
    standing.uphold(target, target.scalars(decided))
    erasure.uphold_removal(target)
    door.uphold(target)
    recount(target)
    if password := ledger.latest(target, Kind.PASSWORD):
        target.execute(update(schema.study).values(password_hash=password.label))
