"""Sends simulated people through the rules of a scratch copy, one after another so that a seed fixes all."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from itertools import count, islice
from math import inf
from pathlib import Path
from random import Random

from sqlalchemy import Connection
from werkzeug.datastructures import MultiDict

from webexp.export.folder import export, protect
from webexp.participation import enrolment, questions, trials
from webexp.participation.participant import Run, change, find_run
from webexp.rehearsal.answers import Respondent
from webexp.rehearsal.circumstances import Circumstances, circumstances
from webexp.rehearsal.database import scratch_database
from webexp.rehearsal.people import Move, Person
from webexp.rehearsal.strategy_texts import strategy_text
from webexp.study.blocks import Block
from webexp.study.folder import Study

# The instructions and forms; each question of the study's own; each look at the feedback.
FORMS_MS = 150_000
QUESTION_MS = 8000
FEEDBACK_MS = 1500


def rehearse(
    study: Study,
    numbers: Iterable[int],
    out: Path,
    seed: int,
    effect: float,
    writing: AbstractContextManager,
    enough: float = inf,
) -> int:
    """One person for each number, until every condition has `enough` usable ones. Returns how many began.

    The export is written within `writing`, so that both can show progress.
    """
    protect(out, study.settings.identity.id, simulated=True, public=False)
    by_condition = circumstances(study.design, effect)
    usable = dict.fromkeys(by_condition, 0)
    with scratch_database(study) as (_, database):
        for number in numbers:
            with database.transaction() as connection:
                random = Random(f"simulated-{seed}-{number}")
                run = enrolment.consent(connection, f"{number:024x}", None, None, random)
                person = Person(random, study.design.trials)
                taken_ms = _take_part(connection, run, person, by_condition[run.row.condition])
                _let_time_pass(connection, run.token, round(taken_ms / 1000))
                usable[run.row.condition] += find_run(connection, run.token).row.outcome is None
            if min(usable.values()) >= enough:
                break
        with writing:
            return export(database, out, simulated=True)


def _take_part(connection: Connection, run: Run, person: Person, stretches: list[Circumstances]) -> float:
    """Returns the milliseconds that it would have taken."""
    token, numbers = run.token, count(1)
    taken_ms = (FORMS_MS + QUESTION_MS * len(run.design.questions)) * person.pace
    respondent = Respondent(run.design, Random(run.row.id), person.aptitude)
    _answer_questions(connection, token, respondent)
    for block, now in zip(run.blocks, stretches, strict=True):
        person.enter(now)
        trials.start(connection, token)
        for number in islice(numbers, block.trials):
            if number == person.leaves_at:
                return taken_ms
            move = person.move(run.trial(number).triplet)
            answer = _answer(connection, token, block, number, move)
            (reply,) = trials.record_answers(connection, [(token, answer)])
            if answer.choice:
                person.learn(move, reply["correct"])
            taken_ms += answer.rt_ms + FEEDBACK_MS
    text = strategy_text(person.last_strategy, person.random)
    questions.record_strategy(connection, token, MultiDict({"strategy_text": text}))
    _answer_questions(connection, token, respondent)
    return taken_ms


def _answer(connection: Connection, token: str, block: Block, trial: int, move: Move) -> trials.Answer:
    """As the page would send it, after the mark if there was time for one."""
    end_ms = min(move.rt_ms, 1000 * block.time_limit_s) if block.is_hard else move.rt_ms
    if block.measure_intent and move.intent_rt_ms <= end_ms:
        mark = trials.Intent(trial=trial, intent=move.intent, rt_ms=move.intent_rt_ms)
        trials.record_intent(connection, token, mark)
    return trials.Answer(
        trial=trial,
        choice=move.choice if move.rt_ms <= end_ms else None,
        rt_ms=end_ms,
        reveal_ms=move.reveal_ms if move.reveal_ms <= end_ms else None,
    )


def _answer_questions(connection: Connection, token: str, respondent: Respondent) -> None:
    while (run := find_run(connection, token)).questions:
        questions.record_answers(connection, token, respondent.form(run.questions), run.page, run.attempt)


def _let_time_pass(connection: Connection, token: str, seconds: int) -> None:
    """Simulated people answer at once, so the server's clock is made to agree with theirs."""
    row = find_run(connection, token).row
    change(connection, row.id, ended_at=row.ended_at and row.started_at + seconds, overclaimed_ms=0)
