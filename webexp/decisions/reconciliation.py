"""Compares Prolific's submissions with our runs. It records statuses, and rejects nobody."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from sqlalchemy import Connection, Row, func, select

from stimuli.errors import InputError
from webexp.decisions import standing
from webexp.decisions.prolific_export import ABSENT, APPROVED, AWAITING, TIMED_OUT, Submission
from webexp.participation.quality import FLAGS
from webexp.participation.steps import Step
from webexp.storage import ledger, schema
from webexp.storage.designs import current_recruiter
from webexp.storage.ledger import Kind

_UNDER_WAY = ("active", "reserved")
_SUBMITTED = (APPROVED, "partially approved", AWAITING)

_p, _entry = schema.participants.c, schema.ledger.c


class Problem(Enum):
    REVERSED = "An earlier file had another final status. If that one was the newer, read it again"
    TIMED_OUT = "Finished here, but timed out there. They did the work, so approve them"
    NO_CODE = "Finished here, but gave no code or another one there. They did the work, so approve them"
    NOT_SUBMITTED = "Finished here, but has not submitted there"
    RETURNED = "Finished here, but returned or was rejected there. They are not analysed; a bonus stays owed"
    UNFINISHED = "Submitted there, but did not answer every question here"
    UNKNOWN = "Submitted there, but unknown here"
    FLAGGED = "Waiting for approval, with a quality flag. A flag alone is no ground for rejection"


@dataclass(frozen=True)
class Mismatch:
    problem: Problem
    recruiter_id: str
    participant: str | None
    detail: str  # their status, or their flags


@dataclass(frozen=True)
class Review:
    approve: list[str]
    mismatches: list[Mismatch]
    statuses: Counter[str]  # as in the file, without our previews
    changed: int
    decision: str


def reconcile(connection: Connection, submissions: dict[str, Submission]) -> Review:
    flags = (flag.test.label(flag.name) for flag in FLAGS)
    named = select(_p.id, _p.recruiter_id, _p.id_key, _p.step, _p.preview, *flags).where(
        _p.id_key.is_not(None)
    )
    rows = connection.execute(named.order_by(_p.started_at)).all()
    unknown = submissions.keys() - {row.id_key for row in rows}
    if len(unknown) == len(submissions):
        raise InputError(
            "Nobody in that file has an ID that this study knows, so nothing was recorded. "
            "Is it another study's export, or have the IDs been removed?"
        )
    people = [row for row in rows if not row.preview]
    earlier = statuses(connection)
    known, changes, mismatches = dict(earlier), {}, []
    for row in people:
        new = submissions[row.id_key].status if row.id_key in submissions else ABSENT
        if standing.moves_on(new, known.get(row.id)):
            if known.get(row.id) in (standing.RETURNED, APPROVED):
                detail = f"{known[row.id]}, now {new}"
                mismatches.append(Mismatch(Problem.REVERSED, row.recruiter_id, row.id, detail))
            known[row.id] = changes[row.id] = new
    code = current_recruiter(connection).code
    # After a lost database someone can have two runs. Prolific knows only of the person.
    best = {row.id_key: row for row in people} | {row.id_key: row for row in people if _did_the_work(row)}
    mismatches += [
        one for key, row in best.items() for one in _compare(row, known[row.id], submissions.get(key), code)
    ]
    mismatches += [
        Mismatch(Problem.UNKNOWN, one.recruiter_id, None, one.status)
        for key, one in submissions.items()
        if key in unknown and one.status in _SUBMITTED
    ]
    approve = [
        key for key, row in best.items() if _did_the_work(row) and known[row.id] in (AWAITING, TIMED_OUT)
    ]
    mismatches.sort(key=lambda one: list(Problem).index(one.problem))
    counts = Counter(submissions[key].status if key in submissions else ABSENT for key in (*best, *unknown))

    details = ({"participant": person, "label": status} for person, status in changes.items())
    rulings = {standing.RETURNED, standing.REJECTED}
    affected = [person for person, status in changes.items() if rulings & {status, earlier.get(person)}]
    decision = ledger.record_all(connection, Kind.STATUS, details)
    standing.uphold(connection, affected)
    return Review(approve, mismatches, counts, len(changes), decision)


def statuses(connection: Connection) -> dict[str, str]:
    """Each person's last known status on Prolific."""
    query = select(_entry.participant, _entry.label).where(_entry.kind == Kind.STATUS, ledger.in_force())
    known: dict[str, str] = {}
    for person, status in connection.execute(query.order_by(*ledger.ORDER)):
        if standing.moves_on(status, known.get(person)):
            known[person] = status
    return known


def unreviewed(connection: Connection) -> int:
    """How many people's ends on Prolific we do not know."""
    if not current_recruiter(connection).is_prolific:
        return 0
    seen = select(_entry.participant).where(
        _entry.kind == Kind.STATUS, _entry.label.not_in(_UNDER_WAY), ledger.in_force()
    )
    count = select(func.count()).where(_p.id_key.is_not(None), ~_p.preview, _p.id.not_in(seen))
    return connection.scalar(count) or 0


def _did_the_work(row: Row) -> bool:
    return Step(row.step).position > Step.QUIZ.position


def _compare(row: Row, status: str, submission: Submission | None, code: str) -> Iterator[Mismatch]:
    def found(problem: Problem, detail: str = status) -> Mismatch:
        return Mismatch(problem, row.recruiter_id, row.id, detail)

    if not _did_the_work(row):
        if status in _SUBMITTED:
            yield found(Problem.UNFINISHED)
        return
    given = submission and submission.code
    if status == TIMED_OUT:
        yield found(Problem.TIMED_OUT)
    elif status == AWAITING and given is not None and str(given).casefold() != code.casefold():
        yield found(Problem.NO_CODE)
    elif status in (standing.RETURNED, standing.REJECTED):
        yield found(Problem.RETURNED)
    elif status not in _SUBMITTED:
        yield found(Problem.NOT_SUBMITTED)
    if status in (AWAITING, TIMED_OUT) and (
        raised := [flag.label for flag in FLAGS if getattr(row, flag.name)]
    ):
        yield found(Problem.FLAGGED, ", ".join(raised))
