"""One participant's passage through the study."""

import time
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, insert, or_, select, update

from stimuli.errors import InputError
from webexp.participation.schedule import Trial
from webexp.participation.steps import PAGE_AT, Page, Step
from webexp.storage.designs import load_design
from webexp.storage.schema import REWARDED, exclusion, participants, trials
from webexp.study.blocks import Block
from webexp.study.design import Design, Treatment
from webexp.study.questions.declaration import Question
from webexp.study.recruiters import id_key
from webexp.study.texts import instructions_for

# After this long without a request, someone counts as gone.
SILENCE_S = 30 * 60
# Outcomes of a run that is not analysed, besides the ineligible ones.
INCOMPLETE, PREVIEW = "incomplete", "preview"

EVERYONE = select(participants, exclusion)

_BY_TOKEN = EVERYONE.where(
    or_(participants.c.token == bindparam("token"), participants.c.link_token == bindparam("token"))
)
_LOCKED_BY_TOKEN = _BY_TOKEN.with_for_update()
_LOCKED_BY_TOKENS = EVERYONE.where(participants.c.token.in_(bindparam("tokens"))).with_for_update()
_UPDATE = update(participants).where(participants.c.id == bindparam("participant"))
_INSERT = insert(trials)
_INSERT_AND_UPDATE = _UPDATE.add_cte(
    _INSERT.values({column: bindparam(f"trial_{column.name}") for column in trials.c}).cte()
)


class UnknownRun(Exception):
    pass


class NewTrial(NamedTuple):
    row: dict[str, Any]
    changes: dict[str, Any]  # to its run


@dataclass(slots=True)
class Run:
    row: Row
    design: Design
    # The one that it was found by.
    token: str = ""

    @property
    def is_first_tab(self) -> bool:
        """False if it was reached through the study link, by whoever knew or guessed the ID."""
        return self.token == self.row.token

    @property
    def condition(self) -> Treatment:
        return self.design.condition(self.row.condition)

    @property
    def answered(self) -> int:
        return len(self.row.results)

    @property
    def rewards(self) -> int:
        return self.row.results.count(REWARDED)

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.design.blocks_of(self.row.condition)

    @property
    def block(self) -> Block:
        """That of the next trial; after the quiz, the last."""
        return self._block_of(self.answered + 1)[0]

    @property
    def instructions(self) -> str:
        """As they hold for that block."""
        return instructions_for(self.design.texts, self.row.condition, self.block)

    @property
    def block_trials(self) -> range:
        """The numbers of that block's trials."""
        return self._block_of(self.answered + 1)[1]

    @property
    def begins_block(self) -> bool:
        """Whether the next trial is a block's first, and no page has asked for it yet."""
        return self.answered + 1 == self.block_trials.start and not self.row.block_begun

    def trial(self, number: int) -> Trial:
        row = self.row
        triplet = self.design.triplets[row.triplets[number - 1]]
        return Trial(number, self._block_of(number)[0], triplet, row.weak_first[number - 1] == "1", row.luck)

    def shown(self, results: str) -> list[bool | None]:
        """What the person is told of each result before the finish."""
        history: list[bool | None] = []
        for block in self.blocks:
            own = results[len(history) : len(history) + block.trials]
            history += [result == REWARDED for result in own] if block.feedback else [None] * len(own)
        return history

    def _block_of(self, trial: int) -> tuple[Block, range]:
        numbers = range(1, 1)
        for block in self.blocks:
            numbers = range(numbers.stop, numbers.stop + block.trials)
            if trial in numbers:
                break
        return block, numbers

    @property
    def step(self) -> Step:
        return Step(self.row.step)

    @property
    def did_every_trial(self) -> bool:
        return self.step.position > Step.QUIZ.position

    def is_at(self, step: Step) -> bool:
        return self.row.step == step and self.row.ended_at is None

    @property
    def questions(self) -> list[Question]:
        """Those that are due now."""
        page = PAGE_AT.get(self.row.step) if self.row.ended_at is None else None
        return [one for one in self.design.questions_on(page) if one.is_due(self.row.answers)] if page else []

    @property
    def page(self) -> Page | None:
        return PAGE_AT[self.step] if self.questions else None

    @property
    def attempt(self) -> int:
        """At the page that is due, from 1."""
        return self.attempts_at(PAGE_AT[self.step]) + 1

    def attempts_at(self, page: Page) -> int:
        tried = (self.row.answers.get(one.name, ()) for one in self.design.questions_on(page))
        return max(map(len, tried), default=0)


def find_run(connection: Connection, token: str, *, lock: bool = True) -> Run:
    statement = _LOCKED_BY_TOKEN if lock else _BY_TOKEN
    row = connection.execute(statement, {"token": token}).first() if token.isprintable() else None
    if row is None:
        raise UnknownRun
    return Run(row, load_design(connection, row.design), token)


def find_runs(connection: Connection, tokens: list[str]) -> dict[str, Run]:
    """Locks them in one trip. It finds none by the study link's token."""
    rows = connection.execute(_LOCKED_BY_TOKENS, {"tokens": list(filter(str.isprintable, tokens))}).all()
    return {row.token: Run(row, load_design(connection, row.design), row.token) for row in rows}


def find_person(connection: Connection, name: str, *, lock: bool = True) -> Run:
    """By recruiter ID or pseudonym, as an experimenter would type it."""
    name = name.strip()
    match = or_(participants.c.id_key == id_key(name), participants.c.id == name.lower())
    # Anyone can put another person's pseudonym into their link as an ID, so the pseudonym wins.
    order = (participants.c.id != name.lower(), participants.c.preview, participants.c.recruiter_id != name)
    query = select(participants.c.token).where(match).order_by(*order, participants.c.started_at)
    token = connection.scalar(query) if name.isprintable() else None
    if token is None:
        raise InputError(f"Nobody with the ID {name!r} has consented. Check its spelling.")
    return find_run(connection, token, lock=lock)


def runs_of(connection: Connection, name: str) -> list[str]:
    """The pseudonyms that an ID stands for. 0.1.0's spellings, or a lost database, can leave it with two."""
    row = find_person(connection, name, lock=False).row
    if row.preview or row.id == name.strip().lower():
        return [row.id]
    theirs = select(participants.c.id).where(participants.c.id_key == row.id_key, ~participants.c.preview)
    return list(connection.scalars(theirs.order_by(participants.c.started_at)))


def change(connection: Connection, participant: str, **values: Any) -> None:
    connection.execute(_UPDATE, {"participant": participant, **values})


def add_trials(connection: Connection, new: list[NewTrial]) -> None:
    """All at once. On PostgreSQL, the trips to the server are most of an answer's cost."""
    if not new:
        return
    changes = [{"participant": one.row["participant"], **one.changes} for one in new]
    if connection.dialect.name == "postgresql":
        rows = ({f"trial_{name}": value for name, value in one.row.items()} for one in new)
        connection.execute(_INSERT_AND_UPDATE, [row | own for row, own in zip(rows, changes, strict=True)])
    else:
        connection.execute(_INSERT, [one.row for one in new])
        connection.execute(_UPDATE, changes)


def finish(connection: Connection, run: Run, ineligibility: str | None) -> None:
    now = time.time()
    outcome = PREVIEW if run.row.outcome == PREVIEW else ineligibility
    change(connection, run.row.id, step=Step.FINISHED, outcome=outcome, seen_at=now, ended_at=now)


def is_active(now: float) -> ColumnElement[bool]:
    return participants.c.ended_at.is_(None) & (participants.c.seen_at > now - SILENCE_S)
