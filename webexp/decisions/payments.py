"""Who is owed what. The product moves no money: it prints lists, and records which were paid."""

import math
import time
from dataclasses import dataclass

from sqlalchemy import Connection, Row, Select, case, delete, func, insert, select

from stimuli.errors import InputError
from webexp.decisions.bonus_list import Line, SavedList
from webexp.participation.participant import find_person
from webexp.storage.designs import study_row
from webexp.storage.ledger import record
from webexp.storage.schema import ledger, listed_bonuses, participants
from webexp.study.money import plain
from webexp.study.recruiters import without_ids


@dataclass(frozen=True)
class Marked:
    recorded: list[Line]
    repeated: list[Line]
    overpaid: list[Line]


def accounts() -> Select:
    """Per person: earned, corrected, paid and owed, in cents."""
    p = participants.c
    sums = [
        func.sum(case((ledger.c.kind == kind, ledger.c.cents))).label(kind)
        for kind in ("correction", "payment")
    ]
    totals = select(ledger.c.participant, *sums).group_by(ledger.c.participant).subquery()
    corrected, paid = func.coalesce(totals.c.correction, 0), func.coalesce(totals.c.payment, 0)
    return (
        select(p.id, p.recruiter_id, p.earned_cents.label("earned"))
        .add_columns(corrected.label("corrected"), paid.label("paid"))
        .add_columns((p.earned_cents + corrected - paid).label("owed"))
        .outerjoin_from(participants, totals, totals.c.participant == p.id)
        .where(~p.preview)
    )


def payable() -> Select:
    query = accounts()
    return query.where(query.selected_columns.owed > 0, participants.c.recruiter_id.is_not(None))


def owed(connection: Connection) -> list[Row]:
    return list(connection.execute(payable().order_by(participants.c.started_at)))


def issue_list(connection: Connection) -> list[Line]:
    """Remembers each line, so that a new debt is not mistaken for an old list of the same amount."""
    study_row(connection, lock=True)
    people, listed, now = owed(connection), _listed(connection), time.time()
    if new := [one for one in people if (one.id, one.owed) not in listed]:
        connection.execute(
            insert(listed_bonuses), [{"participant": one.id, "cents": one.owed, "at": now} for one in new]
        )
    return [Line(one.recruiter_id, one.owed) for one in people]


def mark_paid(connection: Connection, paid_list: SavedList) -> Marked:
    """Records exactly the listed amounts, once."""
    study_row(connection, lock=True)
    people = {account.recruiter_id: account for account in connection.execute(accounts())}
    keys = {line: (people[line.recruiter_id].id, line.cents) for line in paid_list.lines(people)}
    payments = connection.execute(select(ledger).where(ledger.c.kind == "payment").order_by(ledger.c.at))
    paid, listed = {(one.participant, one.cents): one.at for one in payments}, _listed(connection)
    # Someone can be owed the same amount twice. A list was printed before its file was saved, and before
    # any of its lines was marked, so a debt that was first listed after either belongs to a later list.
    printed_by = min(
        [paid_list.saved_by, *(paid[key] for key in keys.values() if key in paid and key not in listed)]
    )
    marked = Marked([], [], [])
    for line, key in keys.items():
        account = people[line.recruiter_id]
        if key in paid and listed.get(key, math.inf) > printed_by:
            marked.repeated.append(line)
            continue
        if line.cents > account.owed:
            if key not in listed:
                raise InputError(
                    f"{line.place}: {plain(line.cents)} is more than the {plain(max(account.owed, 0))} owed "
                    f"to {line.recruiter_id}. If you did pay that much, add the rest with `webexp correct`."
                )
            marked.overpaid.append(line)
        record(connection, "payment", account.id, line.cents)
        connection.execute(delete(listed_bonuses).filter_by(participant=account.id, cents=line.cents))
        marked.recorded.append(line)
    return marked


def correct(connection: Connection, name: str, cents: int, reason: str) -> int:
    """Adds `cents` to someone's bonus, and returns what they are now owed."""
    if not reason.strip():
        raise InputError("Give a reason for the correction.")
    study_row(connection, lock=True)
    participant = find_person(connection, name).row.id
    account = connection.execute(accounts().where(participants.c.id == participant)).first()
    if account is None or account.recruiter_id is None:
        raise InputError(f"{name} has no recruiter ID, so no bonus list can name them.")
    if cents < 0 and account.owed + cents < 0:
        raise InputError(
            f"{name} is owed {plain(account.owed)}. A correction cannot take away more than that."
        )
    record(connection, "correction", participant, cents, without_ids(reason, account.recruiter_id))
    return account.owed + cents


def _listed(connection: Connection) -> dict[tuple[str, int], float]:
    return {(row.participant, row.cents): row.at for row in connection.execute(select(listed_bonuses))}
