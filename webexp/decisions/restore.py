"""Brings a backup back, and keeps every later decision in force."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, select, update

from stimuli.errors import InputError
from webexp.decisions import erasure
from webexp.participation.enrolment import set_closed
from webexp.participation.participant import change, find_person
from webexp.storage import ledger, schema
from webexp.storage.backup import copy_rows
from webexp.storage.database import Database
from webexp.storage.designs import study_row
from webexp.storage.migrations import migrate
from webexp.storage.opening import explained, owned_database_id, remember
from webexp.storage.schema import participants, trials
from webexp.study.folder import study_id


@dataclass(frozen=True)
class Restored:
    people: int
    # Payments, corrections and erasures that the backup did not know of. They all still hold.
    later: list[ledger.Entry]
    # People in those entries whom neither the backup nor the database has.
    lost: set[str]
    closed: bool


def restore(folder: Path, database: Database, backup: Path) -> Restored:
    """Adds what the database lacks. It never discards newer work, a payment or an erasure."""
    study_id(folder)  # so that a wrong folder is not reported as a wrong backup
    owned_database_id(folder, database)
    with _opened(folder, backup) as source, database.exclusive() as target:
        migrate(target, str(database))
        _restore_study(source, target)
        people = _restore_people(source, target)
        backed_up, stored = ledger.stored_entries(source), ledger.stored_entries(target)
        entries = backed_up | ledger.copied_entries(folder) | stored
        present = set(target.scalars(select(participants.c.id)))
        for entry in entries.values():
            _uphold(
                target, entry, is_new=entry["id"] not in stored, is_present=entry["participant"] in present
            )
        closed = study_row(target).closed
    remember(folder, database)
    later = [entry for key, entry in entries.items() if key not in backed_up]
    return Restored(people, later, {entry["participant"] for entry in later} - present - {None}, closed)


@contextmanager
def _opened(folder: Path, backup: Path) -> Iterator[Connection]:
    """A migrated copy, so that the backup itself stays as it is."""
    with TemporaryDirectory() as scratch:
        path = Path(shutil.copyfile(backup, Path(scratch) / backup.name))
        if (log := Path(f"{backup}-wal")).exists():
            shutil.copyfile(log, f"{path}-wal")
        with Database.at(path) as copy:
            try:
                with explained(copy):
                    is_ours = owned_database_id(folder, copy) is not None
            except InputError:
                is_ours = False
            if not is_ours:
                raise InputError(f"{backup} is not a backup of this study. Name a file from `webexp backup`.")
            with copy.transaction() as connection:
                migrate(connection, str(backup))
                yield connection


def _restore_study(source: Connection, target: Connection) -> None:
    known = target.scalars(select(schema.designs.c.id)).all()
    copy_rows(source, select(schema.designs).where(schema.designs.c.id.not_in(known)), target, schema.designs)
    if target.scalar(select(schema.study.c.id).with_for_update()) is None:
        # The new ID makes the folder refuse the database that was left behind. And the study may have
        # been closed since the backup, so opening it is left to the experimenter.
        fresh = {"database_id": secrets.token_hex(8), "closed": True}
        target.execute(insert(schema.study), study_row(source)._asdict() | fresh)


def _restore_people(source: Connection, target: Connection) -> int:
    p = participants.c
    here = {row.id: row for row in target.execute(select(p.id, p.recruiter_id, p.seen_at, p.erased))}
    taken = {row.recruiter_id for row in here.values()} - {None}
    restored = 0
    for row in source.execute(select(participants)):
        if row.id not in here:
            if row.recruiter_id in taken:
                raise InputError(
                    f"{row.recruiter_id} took part in the backup, and again in this database. "
                    "Restore into an empty database."
                )
            target.execute(insert(participants), row._asdict())
        elif row.seen_at > here[row.id].seen_at and not here[row.id].erased:
            change(target, row.id, **row._asdict())
            target.execute(delete(trials).where(trials.c.participant == row.id))
        else:
            continue
        copy_rows(source, select(trials).where(trials.c.participant == row.id), target, trials)
        restored += 1
    counts = target.execute(select(p.condition, func.count()).where(~p.preview).group_by(p.condition))
    target.execute(update(schema.study).values(consented=dict(counts.all())))
    return restored


def _uphold(target: Connection, entry: ledger.Entry, *, is_new: bool, is_present: bool) -> None:
    if is_new:
        target.execute(insert(schema.ledger), entry)
    if entry["kind"] == "payment" and is_new:
        target.execute(delete(schema.listed_bonuses).filter_by(participant=entry["participant"]))
    elif entry["kind"] == "erasure" and is_present:
        erasure.blank(target, find_person(target, entry["participant"]), reason=entry["note"])
    elif entry["kind"] == "id_removal" and erasure.blank_ids(target, before=entry["at"]):
        set_closed(target, True)
