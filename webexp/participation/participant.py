"""One participant's passage through the study."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, or_, select, update

from stimuli.errors import InputError
from webexp.participation.steps import Step
from webexp.storage.designs import load_design
from webexp.storage.schema import participants
from webexp.study.design import Design
from webexp.study.recruiters import without_ids
from webexp.study.settings import Condition

# After this long without a request, someone counts as gone.
SILENCE_S = 30 * 60

_BY_TOKEN = select(participants).where(participants.c.token == bindparam("token"))
_LOCKED_BY_TOKEN = _BY_TOKEN.with_for_update()
_UPDATE = update(participants).where(participants.c.id == bindparam("participant"))


class UnknownRun(Exception):
    pass


@dataclass(slots=True)
class Run:
    row: Row
    design: Design

    @property
    def condition(self) -> Condition:
        return self.design.condition(self.row.condition)

    @property
    def answered(self) -> int:
        return len(self.row.results)

    @property
    def step(self) -> Step:
        return Step(self.row.step)

    @property
    def did_every_trial(self) -> bool:
        return self.step.position > Step.QUIZ.position

    def exclusion_for(self, reason: str | None) -> str | None:
        """A preview stays a preview, however it ends."""
        return "preview" if self.row.preview else reason

    def is_at(self, step: Step) -> bool:
        return self.row.step == step and self.row.ended_at is None


def find_run(connection: Connection, token: str, *, lock: bool = True) -> Run:
    statement = _LOCKED_BY_TOKEN if lock else _BY_TOKEN
    row = connection.execute(statement, {"token": token}).first() if token.isprintable() else None
    if row is None:
        raise UnknownRun
    return Run(row, load_design(connection, row.design))


def find_person(connection: Connection, name: str, *, lock: bool = True) -> Run:
    """By recruiter ID or pseudonym, as an experimenter would type it."""
    name = name.strip()
    match = or_(participants.c.recruiter_id == name, participants.c.id == name)
    # Anyone can put another person's pseudonym into their link as an ID, so the pseudonym wins.
    query = select(participants.c.token).where(match).order_by(participants.c.id != name)
    token = connection.scalar(query) if name.isprintable() else None
    if token is None:
        raise InputError(f"Nobody with the ID {name!r} has consented. Check its spelling and letter case.")
    return find_run(connection, token, lock=lock)


def change(connection: Connection, participant: str, **values: Any) -> None:
    connection.execute(_UPDATE, {"participant": participant, **values})


def forget_id(connection: Connection, row: Row) -> None:
    """Takes the recruiter ID off a participant, and out of what they wrote."""
    text = row.strategy_text and without_ids(row.strategy_text, row.recruiter_id)
    change(connection, row.id, recruiter_id=None, strategy_text=text)


def is_active(now: float) -> ColumnElement[bool]:
    return participants.c.ended_at.is_(None) & (participants.c.seen_at > now - SILENCE_S)
