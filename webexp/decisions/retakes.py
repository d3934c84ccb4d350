"""People who took part again while their first run was lost, once a restore brings that back."""

from sqlalchemy import Connection, func, insert, select

from stimuli.support.consent import says_refused
from webexp.decisions import door, standing
from webexp.decisions.exclusions import RETAKE
from webexp.storage import ledger, schema
from webexp.storage.ledger import Kind

UNMATCHED = "consent unknown"

_ON_THE_PERSON = (Kind.EXCLUSION, Kind.STATUS, Kind.ERASURE_REQUEST, Kind.ERASURE)
_p = schema.participants.c


def second_runs(connection: Connection) -> set[str]:
    order = func.row_number().over(partition_by=_p.id_key, order_by=_p.started_at).label("turn")
    runs = select(_p.id, order).where(_p.id_key.is_not(None), ~_p.preview).subquery()
    return set(connection.scalars(select(runs.c.id).where(runs.c.turn > 1)))


def exclude_retakes(target: Connection, known: set[str]) -> list[str]:
    """Only those that the merge brought to light, so that a restore changes no sample by itself."""
    retakes = sorted(second_runs(target) - known)
    for one in retakes:
        _share_decisions(target, one)
    ledger.record_all(target, Kind.EXCLUSION, ({"participant": one, "label": RETAKE} for one in retakes))
    standing.uphold(target, retakes)
    return retakes


def _share_decisions(target: Connection, retake: str) -> None:
    """What was decided about a person while one of their runs was lost was meant for that run too."""
    key = select(_p.id_key).where(_p.id == retake).correlate(None).scalar_subquery()
    runs = dict(target.execute(select(_p.id, _p.started_at).where(_p.id_key == key, ~_p.preview)).all())
    e = schema.ledger.c
    theirs = e.participant.in_(runs) & e.kind.in_(_ON_THE_PERSON)
    has = {(one.decision, one.participant) for one in ledger.entries(target, theirs)}
    copies = {
        (one.decision, run): one._replace(id=f"{one.decision}-{run}", participant=run, note="")._asdict()
        for one in ledger.entries(target, theirs, ledger.in_force())
        for run, started_at in runs.items()
        if started_at <= one.at and (one.decision, run) not in has and one.label != RETAKE
    }
    if copies:
        target.execute(insert(schema.ledger), list(copies.values()))
    standing.uphold(target, runs)


def hold_back_the_unmatched(target: Connection, present: set[str]) -> list[str]:
    """Without IDs, any run that turns up could be the first of someone who came again and then refused."""
    if not (losses := ledger.entries(target, schema.ledger.c.kind == Kind.LOSS)):
        return []
    nameless = select(_p.erased, _p.withheld, _p.ruling).where(
        _p.id_key.is_(None), _p.started_at > losses[0].at, ~_p.preview
    )
    refusals = (
        row.erased or row.withheld or says_refused(row.ruling) for row in target.execute(nameless).all()
    )
    if not (door.is_closed_for_good(target) and any(refusals)):
        return []
    earlier = select(_p.id).where(_p.started_at <= losses[-1].at, ~_p.preview, ~_p.erased)
    unmatched = sorted(set(target.scalars(earlier)) - present)
    ledger.record_all(target, Kind.EXCLUSION, ({"participant": one, "label": UNMATCHED} for one in unmatched))
    standing.uphold(target, unmatched)
    return unmatched
