"""The quiz: hands out trials, and stores each answer exactly once."""

import time
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from sqlalchemy import Connection, Row, insert, select

from stimuli.word_list import Triplet
from webexp.participation import clock
from webexp.participation.participant import Run, change, find_run
from webexp.participation.quality import FAST_MS
from webexp.participation.steps import Step
from webexp.storage.schema import trials
from webexp.study.money import cents

# A year: no tab stays open for longer, and an honest answer must never be refused.
MAX_MS = 365 * 24 * 3600 * 1000

Prompt = dict[str, Any]
_INSERT = insert(trials)


class Start(BaseModel):
    # False from a page that will itself say when the cue appeared.
    shown: bool = True


class Response(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    trial: Annotated[int, Field(ge=1, le=1_000_000)]
    rt_ms: Annotated[float, Field(gt=0, le=MAX_MS)]


class Intent(Response):
    intent: str


class Answer(Response):
    choice: str
    reveal_ms: Annotated[float, Field(ge=0)] | None = None
    interrupted: bool = False
    hidden: bool = False
    automated: bool = False

    @model_validator(mode="after")
    def was_revealed_first(self) -> Self:
        if (self.reveal_ms or 0) > self.rt_ms:
            raise ValueError("reveal_ms cannot be later than rt_ms")
        return self


class OutOfStep(Exception):
    """The sender is not at the trial that the run is at."""

    def __init__(self, run: Run) -> None:
        self.current = _current_prompt(run)


class Impossible(Exception):
    """No page of ours would send this."""


def start(connection: Connection, token: str, shown: bool = True) -> Prompt | None:
    run, now = find_run(connection, token), time.time()
    row = run.row
    if run.is_at(Step.INSTRUCTIONS) or run.is_at(Step.QUIZ):
        times = {
            "dealt_at": now if run.is_at(Step.INSTRUCTIONS) else row.dealt_at,
            "cue_at": row.cue_at or (now if shown else None),
            "spent_ms": clock.spent_ms(row, now),
        }
        # Asking again means a reload: the cue may already have been seen.
        change(connection, row.id, step=Step.QUIZ, interrupted=run.is_at(Step.QUIZ), seen_at=now, **times)
    return _current_prompt(find_run(connection, token))


def record_showing(connection: Connection, token: str, showing: Response) -> None:
    """The cue has been on screen for `rt_ms`, so its countdown goes on after a reload."""
    run = find_run(connection, token)
    if run.is_at(Step.QUIZ) and showing.trial == run.answered + 1 and run.row.cue_at is None:
        change(connection, run.row.id, cue_at=max(time.time() - showing.rt_ms / 1000, run.row.dealt_at or 0))


def record_intent(connection: Connection, token: str, intent: Intent) -> None:
    run = find_run(connection, token)
    if not run.condition.measure_intent:
        raise Impossible("This quiz does not ask for intents.")
    if intent.trial <= run.answered:
        stored = _stored_trial(connection, run, intent.trial).intent
    else:
        _check_turn(run, intent.trial, intent.intent)
        stored = run.row.intent
    if stored is None:
        change(connection, run.row.id, intent=intent.intent, intent_rt_ms=intent.rt_ms, seen_at=time.time())
    elif stored != intent.intent:
        raise OutOfStep(run)


def record_answer(connection: Connection, token: str, answer: Answer) -> dict[str, Any]:
    run = find_run(connection, token)
    if answer.trial <= run.answered:
        stored = _stored_trial(connection, run, answer.trial)
        # A stale tab that happens to pick the same word has to catch up too.
        if stored.choice != answer.choice or (stored.rt_ms != answer.rt_ms and answer.trial < run.answered):
            raise OutOfStep(run)
        results = run.row.results[: answer.trial]
    else:
        _check_turn(run, answer.trial, answer.choice)
        if run.condition.measure_intent and run.row.intent is None:
            raise OutOfStep(run)
        results = _store(connection, run, answer)
    return {"correct": results[-1] == "1", "next": _prompt(run, results)}


def _store(connection: Connection, run: Run, answer: Answer) -> str:
    row, design, now = run.row, run.design, time.time()
    triplet, weak_first = _item(run, run.answered)
    correct = answer.choice == triplet.weak
    timed_out = clock.trial_ms(row, answer.rt_ms, now) > design.time_limit_s * 1000
    # An intent that comes after its choice was timed by another tab.
    clocks_differ = (row.intent_rt_ms or 0) > answer.rt_ms
    results = row.results + str(int(correct))
    connection.execute(
        _INSERT,
        {
            "participant": row.id,
            "trial": answer.trial,
            "cue": triplet.cue,
            "choice": answer.choice,
            "correct": correct,
            "rt_ms": answer.rt_ms,
            "reveal_ms": answer.reveal_ms,
            "intent": row.intent,
            "intent_rt_ms": row.intent_rt_ms,
            "timed_out": timed_out,
            "interrupted": row.interrupted or answer.interrupted or answer.hidden or clocks_differ,
            "weak_first": weak_first,
        },
    )
    changes = {
        "step": Step.QUIZ if len(results) < design.trials else Step.QUIZ.next,
        "earned_cents": row.earned_cents + cents(design.pay.bonus) * (correct and not timed_out),
        "fast_answers": row.fast_answers + (answer.rt_ms < FAST_MS),
        "first_side_answers": row.first_side_answers + (correct == weak_first),
        "switched_tab": row.switched_tab or answer.hidden,
        "automated": row.automated or answer.automated,
        "overclaimed_ms": row.overclaimed_ms + clock.overclaimed_ms(row, answer.rt_ms, now),
    }
    fresh_trial = {"interrupted": False, "intent": None, "intent_rt_ms": None, "dealt_at": now}
    change(connection, row.id, results=results, seen_at=now, **changes, **fresh_trial, **clock.NEW_COUNTDOWN)
    return results


def _check_turn(run: Run, trial: int, word: str) -> None:
    if not run.is_at(Step.QUIZ) or trial != run.answered + 1:
        raise OutOfStep(run)
    triplet, _ = _item(run, run.answered)
    if word not in (triplet.strong, triplet.weak):
        raise Impossible("That word is not one of this trial's choices.")


def _stored_trial(connection: Connection, run: Run, trial: int) -> Row:
    query = select(trials).where(trials.c.participant == run.row.id, trials.c.trial == trial)
    return connection.execute(query).one()


def _item(run: Run, index: int) -> tuple[Triplet, bool]:
    return run.design.triplets[run.row.triplets[index]], run.row.weak_first[index] == "1"


def _current_prompt(run: Run) -> Prompt | None:
    prompt = _prompt(run, run.row.results) if run.row.ended_at is None else None
    if prompt and run.row.intent:
        prompt["intent"] = run.row.intent
    if prompt and run.row.spent_ms:
        prompt["spent_ms"] = round(run.row.spent_ms)
    return prompt


def _prompt(run: Run, results: str) -> Prompt | None:
    """The trial that follows `results`."""
    if len(results) == run.design.trials:
        return None
    triplet, weak_first = _item(run, len(results))
    return {
        "trial": len(results) + 1,
        "total": run.design.trials,
        "cue": triplet.cue,
        "choices": [triplet.weak, triplet.strong] if weak_first else [triplet.strong, triplet.weak],
        "history": [result == "1" for result in results],
    }
