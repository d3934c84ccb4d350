"""What every page of the dashboard shows of the study, and what to do next."""

from dataclasses import dataclass

from sqlalchemy import Connection, Row

from webexp.decisions import door, erasure, reconciliation
from webexp.monitoring.open_batches import cached_open_numbers
from webexp.monitoring.progress import Progress
from webexp.participation import enrolment
from webexp.storage import ledger
from webexp.storage.designs import current_recruiter, load_design, study_row
from webexp.study.design import Design
from webexp.study.recruiters import Recruiter


@dataclass(frozen=True)
class Situation:
    study: Row
    design: Design
    recruiter: Recruiter
    door: str  # open, closed or full
    ids_removed: bool
    open_batches: list[int]
    requests: list[ledger.Entry]
    # Of the last decision. A form sends it back, to tell what its page could not know.
    position: int

    @property
    def consented(self) -> int:
        return sum(self.study.consented.values())


def situation(connection: Connection) -> Situation:
    study = study_row(connection)
    has_room = enrolment.has_room(study, enrolment.slots_taken(connection, study))
    return Situation(
        study=study,
        design=load_design(connection, study.design),
        recruiter=current_recruiter(connection),
        door="open" if has_room else "closed" if study.closed else "full",
        ids_removed=door.is_closed_for_good(connection),
        open_batches=cached_open_numbers(connection),
        requests=erasure.waiting_requests(connection),
        position=ledger.last_position(connection),
    )


def next_step(connection: Connection, now: Situation, progress: Progress, planned: int) -> str:
    if not now.consented:
        return "set up"
    if progress.total["active"] and now.study.closed:
        return "finish"
    if not now.study.closed:
        if progress.usable >= now.study.recruitment["target"]:
            return "close" if progress.usable >= planned else "short"
        return "full" if now.door == "full" and not progress.total["active"] else "wait"
    if reconciliation.unreviewed(connection):
        return "review"
    if progress.people_owed or now.open_batches:
        return "pay"
    return "report" if now.recruiter.id_parameter and not now.ids_removed else "done"
