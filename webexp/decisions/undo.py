"""Taking a decision back, which is itself an entry in the ledger."""

from sqlalchemy import Connection, select

from stimuli.errors import InputError
from webexp.decisions import accounts, batches, standing
from webexp.storage import ledger, schema
from webexp.storage.ledger import Entry, Kind
from webexp.storage.slots import recount

_FINAL = {
    Kind.ERASURE: "Erased answers cannot be brought back.",
    Kind.ID_REMOVAL: "Removed IDs cannot be brought back.",
    Kind.LISTING: "To give up a batch, cancel it.",
    Kind.CLOSE: "Open the study instead.",
    Kind.OPEN: "Close the study instead.",
}
_NEEDS_AN_ID = (Kind.PAYMENT, Kind.CANCELLATION, Kind.CORRECTION, Kind.PREVIEW, Kind.STATUS)
_UNDOABLE = {Kind.PAYMENT, Kind.CANCELLATION, Kind.CORRECTION, Kind.PRIVACY, *standing.KINDS} - _FINAL.keys()


def obstacle(entry: Entry, removal: Entry | None) -> str | None:
    """Why an entry cannot be undone, if so. `removal` is the last one of the IDs."""
    if removal and entry.position <= removal.position and entry.kind in _NEEDS_AN_ID:
        return "The recruiter IDs have been removed, so it could not be made again."
    if entry.kind == Kind.PREVIEW and entry.position == 0:
        return "A preview that was marked with 0.1.0 has lost its ID."
    return None if entry.kind in _UNDOABLE else _FINAL.get(Kind(entry.kind), "It only notes what happened.")


def undo(connection: Connection, decision: str, participant: str | None = None) -> list[Entry]:
    """The whole decision, or its part for one person. Returns the entries that no longer hold."""
    entries = find(connection, decision, participant)
    people = {entry.participant for entry in entries if entry.participant}
    is_money = entries[0].kind in ledger.MONEY
    if entries[0].kind == Kind.PREVIEW:
        _refuse_a_second_run(connection, *people)
    before = accounts.unlisted(connection) if is_money else {}
    # Working out all accounts again keeps answers waiting, so it is done only if someone could be overpaid.
    at_risk = {one.participant for one in entries if _could_overdraw(one, before)}
    changed = set() if is_money else people
    if entries[0].kind == Kind.STATUS:
        changed = people & standing.ever_turned_away(connection)
    ledger.record_all(
        connection, Kind.UNDO, ({"participant": one.participant, "label": one.id} for one in entries)
    )
    after = accounts.unlisted(connection) if at_risk else {}
    if overdrawn := [one for one in sorted(people & after.keys()) if after[one] < min(before[one], 0)]:
        raise InputError(
            f"That would pay {overdrawn[0]} more than they are owed, because a later batch builds on it. "
            "Cancel that batch, or undo its payment, first."
        )
    standing.uphold(connection, changed)
    if entries[0].label.startswith(batches.UNPRINTED) and entries[0].kind == Kind.PAYMENT:
        batches.cancel_unprinted(connection)
    if entries[0].kind == Kind.PREVIEW:
        recount(connection)
    return entries


def _could_overdraw(entry: Entry, unlisted: dict[str, int]) -> bool:
    if entry.participant not in unlisted:
        return False
    if entry.kind in ledger.BATCHED and not entry.label:  # of 0.1.0, where a mark need not match its line
        return True
    return entry.kind != Kind.PAYMENT and entry.cents > unlisted[entry.participant]


def _refuse_a_second_run(connection: Connection, preview: str) -> None:
    p = schema.participants.c
    key = connection.scalar(select(p.id_key).where(p.id == preview))
    if key and (other := connection.scalar(select(p.id).where(p.id_key == key, ~p.preview))):
        raise InputError(f"That ID has taken part again, as {other}. Mark that run as a preview first.")


def find(connection: Connection, decision: str, participant: str | None = None) -> list[Entry]:
    """The entries that `undo` would take back."""
    decision = decision.strip().lower()
    conditions = [schema.ledger.c.decision == decision]
    if participant:
        conditions.append(schema.ledger.c.participant == participant)
    entries = ledger.entries(connection, *conditions) if decision.isalnum() else []
    if not entries:
        raise InputError(f"No decision has the code {decision!r}. The history lists them.")
    if reason := obstacle(entries[0], ledger.latest(connection, Kind.ID_REMOVAL)):
        raise InputError(f"Decision {decision} cannot be undone. {reason}")
    if entries[0].kind == Kind.ERASURE_REQUEST and entries[0].participant in ledger.erased(connection):
        raise InputError("That request has been granted, and erased answers cannot be brought back.")
    if not (holding := ledger.entries(connection, *conditions, ledger.in_force())):
        raise InputError(f"Decision {decision} has been undone already.")
    return holding
