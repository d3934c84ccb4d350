"""Who is owed what, and corrections to that. The product moves no money."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Row, Select, case, exists, func, select, tuple_

from stimuli.errors import InputError
from webexp.decisions.notes import private_note
from webexp.participation.participant import find_person
from webexp.storage import ledger, schema
from webexp.storage.ledger import Kind
from webexp.storage.schema import participants
from webexp.study.design import Design
from webexp.study.money import cents, display

_p, _entry = participants.c, schema.ledger.c


class Outsized(InputError):
    """An amount that is more likely a slip than meant. `confirmed` lets it through."""


def _followed_by(*kinds: Kind) -> ColumnElement[bool]:
    """Whether a batch has a later entry of these kinds for the same person as the entry at hand."""
    later = schema.ledger.alias()
    return exists().where(
        later.c.participant == _entry.participant,
        later.c.label == _entry.label,
        # Adding nothing keeps SQLite off the index of kinds: that of people is far narrower.
        (later.c.kind + "").in_(kinds),
        tuple_(later.c.position, later.c.at) > tuple_(_entry.position, _entry.at),
        ledger.in_force(later),
    )


def is_unsettled_line() -> ColumnElement[bool]:
    """More than the open lines only where 0.1.0 listed someone again, since either may have been paid."""
    return (_entry.kind == Kind.LISTING) & ~_followed_by(Kind.PAYMENT, Kind.CANCELLATION)


def is_open_line() -> ColumnElement[bool]:
    return (_entry.kind == Kind.LISTING) & ~_followed_by(*ledger.BATCHED)


def accounts(people: Collection[str] | None = None) -> Select:
    """Per person, in cents: earned, corrected, paid and owed. A preview's is kept, and never listed."""
    sums = [
        func.sum(case((_entry.kind == kind, _entry.cents))).label(kind.value)
        for kind in (Kind.CORRECTION, Kind.PAYMENT)
    ]
    counted = select(_entry.participant, *sums).where(
        _entry.kind.in_((Kind.CORRECTION, Kind.PAYMENT)), ledger.in_force()
    )
    if people is not None:
        counted = counted.where(_entry.participant.in_(people))
    totals = counted.group_by(_entry.participant).subquery()
    corrected, paid = func.coalesce(totals.c.correction, 0), func.coalesce(totals.c.payment, 0)
    query = (
        select(_p.id, _p.recruiter_id, _p.id_key, _p.preview, _p.earned_cents.label("earned"))
        .add_columns(corrected.label("corrected"), paid.label("paid"))
        .add_columns((_p.earned_cents + corrected - paid).label("owed"))
        .outerjoin_from(participants, totals, totals.c.participant == _p.id)
    )
    return query if people is None else query.where(_p.id.in_(people))


def account(connection: Connection, participant: str) -> Row:
    return connection.execute(accounts([participant])).one()


def payable(people: Collection[str] | None = None) -> Select:
    query = accounts(people)
    return query.where(query.selected_columns.owed > 0, _p.recruiter_id.is_not(None), ~_p.preview)


def owed(connection: Connection) -> list[Row]:
    return list(connection.execute(payable().order_by(_p.started_at, _p.id)))


def unlisted(connection: Connection) -> dict[str, int]:
    """Per person, what is owed and in no open batch. Below zero, they would be paid too much."""
    amounts = {one.id: one.owed for one in connection.execute(accounts())}
    for person, listed in connection.execute(select(_entry.participant, _entry.cents).where(is_open_line())):
        if person in amounts:
            amounts[person] -= listed
    return amounts


def correct(connection: Connection, name: str, amount: int, reason: str, *, confirmed: bool = False) -> str:
    """Adds `amount` cents to someone's bonus. Returns the decision's code."""
    if not amount:
        raise InputError("Give an amount other than zero.")
    if not reason.strip():
        raise InputError("Give a reason for the correction.")
    run = find_person(connection, name)
    row, pay = run.row, run.design.pay
    if row.preview or row.recruiter_id is None:
        cause = "is a preview" if row.preview else "has no recruiter ID"
        raise InputError(f"{name} {cause}, so no bonus list can name them.")
    if amount < 0:
        _refuse_to_overdraw(connection, name, row.id, -amount, pay.currency)
    if not confirmed and (doubt := outsized(run.design, amount)):
        raise Outsized(doubt)
    return ledger.record(connection, Kind.CORRECTION, row.id, cents=amount, note=private_note(reason, row))


def outsized(design: Design, amount: int) -> str | None:
    most = cents(design.pay.base + design.pay.bonus * design.trials)
    given, limit = (display(one, design.pay.currency) for one in (amount, most))
    return f"{given} is more than the {limit} that the study pays one person." if amount > most else None


def _refuse_to_overdraw(connection: Connection, name: str, person: str, amount: int, currency: str) -> None:
    due = max(account(connection, person).owed, 0)
    if amount > due:
        raise InputError(
            f"{name} is owed {display(due, currency)}. A correction cannot take away more than that."
        )
    listed = connection.scalar(
        select(func.sum(_entry.cents)).where(_entry.participant == person, is_open_line())
    )
    if amount > due - (listed or 0):
        raise InputError(
            f"That money is in an open batch, which may have been paid. If it has not, cancel the batch, "
            f"and then correct {name}."
        )
