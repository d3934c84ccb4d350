"""Makes a draft the study: first in its folder, then for newcomers, with no restart."""

from dataclasses import dataclass
from hashlib import sha256

from stimuli.errors import InputError
from stimuli.support.output import staged_folder
from webexp.decisions.records import Records
from webexp.editing.changes import Change, changes, paragraphs
from webexp.editing.draft import Draft, digest
from webexp.server.readiness import Review, review
from webexp.storage import opening, plans, slots
from webexp.storage.database import Database
from webexp.storage.designs import load_design, study_row
from webexp.study.design import Design
from webexp.study.file_names import PLAN_FILE


@dataclass(frozen=True)
class Proposal:
    """What publishing would do. That includes edits made in the folder since the server started."""

    review: Review
    changes: list[Change]
    edited: list[str]
    overtaken: list[str]
    fingerprint: str
    live: Design
    # How many people took another task than the one proposed.
    in_other_task: int

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.edited)


def propose(draft: Draft, database: Database) -> Proposal:
    found = review(draft.folder, draft=draft.place if draft.edited else None, database=database)
    with database.snapshot() as connection:
        row = study_row(connection)
        live = load_design(connection, row.design)
        old_plan = plans.stored(connection)
        others = slots.in_other_task(connection, found.study.design) if found.study else 0
    differences = changes(live, row.recruitment, found.study) if found.study else []
    differences += paragraphs(("plan",), old_plan, draft.text(PLAN_FILE).replace("\r\n", "\n"))
    content = repr((differences, [digest(draft.path(name)) for name in draft.edited]))
    fingerprint = sha256(content.encode()).hexdigest()
    return Proposal(found, differences, draft.edited, draft.overtaken, fingerprint, live, others)


def publish(draft: Draft, records: Records, fingerprint: str) -> bool:
    """Publishes the proposal that had this fingerprint. False if there was nothing to publish."""
    with draft.locked():
        proposal = propose(draft, records.database)
        study = proposal.review.require()
        if proposal.is_empty:
            return False
        if proposal.overtaken:
            raise InputError(f"{', '.join(proposal.overtaken)} was also edited in the study folder.")
        if proposal.fingerprint != fingerprint:
            raise InputError("The study was edited again since you opened this page. Read the changes again.")
        with staged_folder(draft.folder) as scratch:
            for name in proposal.edited:
                (scratch / name).write_bytes(draft.path(name).read_bytes())
        records.decide(opening.publish, study)
        for name in proposal.edited:
            draft.discard(name)
    return True
