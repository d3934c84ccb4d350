"""The figures on the dashboard. None compares scores, so that nobody stops on a lucky p value."""

import time
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Integer, Row, case, cast, func, select

from webexp.decisions import accounts
from webexp.monitoring.people import state
from webexp.participation.participant import is_active
from webexp.participation.quality import FLAGS, Flag
from webexp.participation.steps import Step
from webexp.storage.designs import load_design
from webexp.storage.schema import answered, participants
from webexp.study.design import Design

ACTIVE_SHOWN = 25
OTHER_TASK = "An earlier task"

_p = participants.c
_real = ~_p.preview


@dataclass(frozen=True)
class Progress:
    # Per condition, or for OTHER_TASK: how many are usable, excluded, active or gone.
    states: dict[str, Counter[str]]
    # Per place in the study: how many of each condition left there.
    exits: dict[str, Counter[str]]
    active: list[Row]
    flags: dict[Flag, int]
    owed_cents: int
    people_owed: int

    @property
    def total(self) -> Counter[str]:
        return sum(self.states.values(), Counter())

    @property
    def usable_in_other_task(self) -> int:
        return self.states.get(OTHER_TASK, Counter())["usable"]

    @property
    def usable(self) -> int:
        """Those who count towards the target."""
        return self.total["usable"] - self.usable_in_other_task


def measure(connection: Connection, design: Design) -> Progress:
    now = time.time()
    states, exits = _whereabouts(connection, design, now)
    active = select(_p.id, _p.step, answered.label("answered"), (now - _p.seen_at).label("idle_s"))
    flagged = connection.execute(select(*(_count(flag.test) for flag in FLAGS)).where(_real)).one()
    payable = accounts.payable().subquery()
    people_owed, owed_cents = connection.execute(select(func.count(), func.sum(payable.c.owed))).one()
    return Progress(
        states=states,
        exits=exits,
        active=list(
            connection.execute(active.where(_real, is_active(now)).order_by("idle_s").limit(ACTIVE_SHOWN))
        ),
        flags={flag: count or 0 for flag, count in zip(FLAGS, flagged, strict=True)},
        owed_cents=int(owed_cents or 0),
        people_owed=people_owed,
    )


def _whereabouts(
    connection: Connection, design: Design, now: float
) -> tuple[dict[str, Counter[str]], dict[str, Counter[str]]]:
    # Only those who left in mid-quiz are told apart by their trial, which keeps the groups few.
    done = case((_p.step == Step.QUIZ, answered), else_=0).label("answered")
    people = select(_p.condition, state(now).label("state"), _p.step, _p.erased, _p.design, done)
    grouped = people.where(_real).subquery()
    states: dict[str, Counter[str]] = {condition.name: Counter() for condition in design.conditions}
    exits: dict[tuple[int, int, str], Counter[str]] = {}
    for row in connection.execute(select(grouped, func.count().label("people")).group_by(*grouped.c)):
        theirs = load_design(connection, row.design)
        group = row.condition if theirs.has_task_of(design) else OTHER_TASK
        states.setdefault(group, Counter())[row.state] += row.people
        if row.state == "gone":
            exits.setdefault(_place(row, theirs), Counter())[group] += row.people
    return states, {label: counts for (*_, label), counts in sorted(exits.items())}


def _place(row: Row, design: Design) -> tuple[int, int, str]:
    order = Step(row.step).position
    if row.step == Step.FINISHED:
        return order, 0, "Finished, then returned the study"
    if row.step == Step.INSTRUCTIONS and any(one.when == "before" for one in design.questions):
        return order, 1, "Instructions, or the questions before the quiz"
    if row.step == Step.QUESTIONS:
        return order, 0, "Questions after the quiz"
    if row.step != Step.QUIZ:
        return order, 0, row.step.capitalize()
    if row.erased:
        return order, -1, "Quiz, answers erased"
    blocks, start = design.blocks_of(row.condition), 0
    for block in blocks:
        if row.answered < start + block.trials:
            break
        start += block.trials
    first = start + (row.answered - start) // 10 * 10 + 1
    last = min(first + 9, start + block.trials)
    span = f"Trials {first}–{last}" if first < last else f"Trial {first}"
    return order, first, f"{span}, in {block.name}" if blocks[1:] else span


def _count(test: ColumnElement[bool]) -> ColumnElement[int]:
    return func.sum(cast(test, Integer))
