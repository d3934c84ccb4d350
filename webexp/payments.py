"""Who is owed what. The product moves no money: it prints lists, and records which were paid."""

from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import Connection, Row, Select, case, delete, func, insert, select

from stimuli.errors import InputError
from webexp.bonus_list import Line
from webexp.money import plain
from webexp.runs import find_person
from webexp.storage.designs import study_row
from webexp.storage.ledger import record
from webexp.storage.schema import ledger, listed_bonuses, participants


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
    people, listed = owed(connection), _listed(connection)
    if new := [
        {"participant": one.id, "cents": one.owed} for one in people if (one.id, one.owed) not in listed
    ]:
        connection.execute(insert(listed_bonuses), new)
    return [Line(one.recruiter_id, one.owed) for one in people]


def mark_paid(connection: Connection, lines: list[Line]) -> Marked:
    """Records exactly the listed amounts, once."""
    study_row(connection, lock=True)
    people = {account.recruiter_id: account for account in connection.execute(accounts())}
    payments = connection.execute(select(ledger).where(ledger.c.kind == "payment")).all()
    listed, paid = _listed(connection), {(payment.participant, payment.cents) for payment in payments}
    new, repeated = [], []
    for line in lines:
        account = people.get(line.recruiter_id)
        if account is None:
            raise InputError(f"{line.place}: nobody in this study has the ID {line.recruiter_id!r}.")
        key = (account.id, line.cents)
        if key in paid and key not in listed:
            repeated.append(line)
        elif key in listed or line.cents <= account.owed:
            new.append(line)
        else:
            raise InputError(
                f"{line.place}: {plain(line.cents)} is more than the {plain(max(account.owed, 0))} owed to "
                f"{line.recruiter_id}. If you did pay that much, first add the rest with `webexp correct`."
            )
    amounts = sorted((people[line.recruiter_id].id, line.cents) for line in lines)
    name = "list " + sha256(repr(amounts).encode()).hexdigest()[:8]
    if repeated and any(payment.note == name for payment in payments):
        return Marked([], lines, [])
    for line in new:
        participant = people[line.recruiter_id].id
        record(connection, "payment", participant, line.cents, name)
        connection.execute(delete(listed_bonuses).filter_by(participant=participant, cents=line.cents))
    return Marked(new, repeated, [line for line in new if line.cents > people[line.recruiter_id].owed])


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
    record(connection, "correction", participant, cents, reason)
    return account.owed + cents


def _listed(connection: Connection) -> set[tuple[str, int]]:
    return {(row.participant, row.cents) for row in connection.execute(select(listed_bonuses))}
