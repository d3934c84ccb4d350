"""Works out from the ledger where a person stands: after a decision, an undo and a restore alike."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Row, delete, select, update

from stimuli.support.consent import says_refused
from webexp.decisions.prolific_export import ABSENT, APPROVED
from webexp.participation.participant import PREVIEW
from webexp.participation.steps import Step
from webexp.storage import ledger, schema
from webexp.storage.ledger import Entry, Kind
from webexp.storage.schema import BLANK, participants, trials

ERASED, WITHDRAWN, RETURNED, REJECTED = "erased", "withdrawn", "returned", "rejected"
KINDS = (Kind.EXCLUSION, Kind.PREVIEW, Kind.STATUS, Kind.WITHDRAWAL, Kind.ERASURE_REQUEST, Kind.ERASURE)

_ENDINGS = (Kind.WITHDRAWAL, Kind.ERASURE_REQUEST, Kind.ERASURE)
# How far a submission has got. Prolific's support can turn either of the last two into the other.
_STAGES = {ABSENT: 0, "active": 1, "reserved": 1, REJECTED: 3, RETURNED: 4, APPROVED: 4}
_AT_ONCE = 1000
_STANDINGS = select(
    *participants.c["id", "recruiter_id", "step", "outcome", "started_at", "seen_at", "ended_at"],
    *participants.c["ruling", "preview", "erased", "withheld"],
).with_for_update()


def uphold(connection: Connection, people: Iterable[str]) -> None:
    people = sorted(set(people))
    removal = ledger.latest(connection, Kind.ID_REMOVAL)
    for start in range(0, len(people), _AT_ONCE):
        some = people[start : start + _AT_ONCE]
        latest: dict[str | None, dict[str, Entry]] = {person: {} for person in some}
        entry = schema.ledger.c
        # Adding nothing keeps SQLite off the index of kinds: that of people is far narrower.
        theirs = entry.participant.in_(some) & (entry.kind + "").in_(KINDS)
        for one in ledger.entries(connection, theirs, ledger.in_force()):
            if _replaces(one, latest[one.participant].get(one.kind)):
                latest[one.participant][one.kind] = one
        alike = defaultdict(list)
        for row in connection.execute(_STANDINGS.where(participants.c.id.in_(some))).all():
            unpayable = bool(removal and row.started_at <= removal.at and not row.recruiter_id)
            standing = _standing(row, latest[row.id], unpayable)
            if standing.items() - row._asdict().items():
                alike[tuple(standing.items())].append(row.id)
        for changes, whom in alike.items():
            connection.execute(update(participants).where(participants.c.id.in_(whom)), dict(changes))
        erased = [person for person in some if Kind.ERASURE in latest[person]]
        if erased:
            connection.execute(update(participants).where(participants.c.id.in_(erased)), BLANK)
            connection.execute(delete(trials).where(trials.c.participant.in_(erased)))
            notes = update(schema.ledger).where(schema.ledger.c.participant.in_(erased))
            connection.execute(notes.values(note=""))


def moves_on(status: str, earlier: str | None) -> bool:
    """An older export of Prolific's must not take a withdrawal back, whenever it is read or restored."""
    return earlier is None or (status != earlier and _STAGES.get(status, 2) >= _STAGES.get(earlier, 2))


def _replaces(entry: Entry, earlier: Entry | None) -> bool:
    if earlier and entry.kind == Kind.STATUS:
        return moves_on(entry.label, earlier.label)
    # A lack of consent holds until it is undone, whatever other reason follows.
    return not (earlier and entry.kind == Kind.EXCLUSION and says_refused(earlier.label))


def ever_turned_away(connection: Connection) -> set[str]:
    """Only for these does a status on Prolific bear on their standing."""
    entry = schema.ledger.c
    query = select(entry.participant).where(entry.kind == Kind.STATUS, entry.label.in_((RETURNED, REJECTED)))
    return set(connection.scalars(query))


def _standing(row: Row, latest: dict[str, Entry], unpayable: bool) -> dict[str, Any]:
    label = {kind: entry.label for kind, entry in latest.items()}
    preview = row.outcome == PREVIEW or Kind.PREVIEW in latest
    erased, asked, kept = (kind in latest for kind in (Kind.ERASURE, Kind.ERASURE_REQUEST, Kind.WITHDRAWAL))
    returned = label.get(Kind.STATUS) == RETURNED
    withheld = not erased and (asked or (returned and not kept))
    refusal = says_refused(label.get(Kind.EXCLUSION)) and label[Kind.EXCLUSION]
    # What the participant decided outranks what was decided about them.
    reasons = (
        preview and PREVIEW,
        label.get(Kind.ERASURE),
        asked and ERASED,
        not withheld and refusal,  # also of someone who had let us keep their answers
        returned and RETURNED,
        kept and WITHDRAWN,
        label.get(Kind.EXCLUSION),
        label.get(Kind.STATUS) == REJECTED and REJECTED,
    )
    standing = {
        "ruling": next(filter(None, reasons), None),
        "preview": preview,
        "erased": erased,
        "withheld": withheld,
    }
    if row.step != Step.FINISHED:
        # Work that could not be paid must not go on.
        endings = [latest[kind].at for kind in _ENDINGS if kind in latest] + [row.seen_at] * unpayable
        standing["ended_at"] = min(endings, default=None)
    return standing
