"""The quiz: hands out trials, and stores each answer exactly once."""

import time
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from sqlalchemy import Connection, Row, select

from webexp.participation import clock
from webexp.participation.participant import NewTrial, Run, add_trials, change, find_run, find_runs
from webexp.participation.quality import FAST_MS
from webexp.participation.schedule import Trial
from webexp.participation.steps import Page, Step
from webexp.storage.schema import NO_CHOICE, REWARDED, UNREWARDED, trials
from webexp.study.money import cents

# A year: no tab stays open for longer, and an honest answer must never be refused.
MAX_MS = 365 * 24 * 3600 * 1000

Prompt = dict[str, Any]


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
    choice: str | None  # none if a hard deadline ended the trial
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
    if run.page == Page.BEFORE:
        raise OutOfStep(run)
    if run.is_at(Step.INSTRUCTIONS) or run.is_at(Step.QUIZ):
        times = {
            "dealt_at": now if run.is_at(Step.INSTRUCTIONS) else row.dealt_at,
            "cue_at": row.cue_at or (now if shown else None),
            "spent_ms": clock.spent_ms(row, now),
        }
        # Asking again means a reload: the cue may already have been seen.
        state = {"step": Step.QUIZ, "block_begun": True, "interrupted": row.block_begun}
        change(connection, row.id, seen_at=now, **state, **times)
    return _current_prompt(find_run(connection, token))


def record_showing(connection: Connection, token: str, showing: Response) -> None:
    """The cue has been on screen for `rt_ms`, so its countdown goes on after a reload."""
    run = find_run(connection, token)
    if run.is_at(Step.QUIZ) and showing.trial == run.answered + 1 and run.row.cue_at is None:
        change(connection, run.row.id, cue_at=max(time.time() - showing.rt_ms / 1000, run.row.dealt_at or 0))


def record_intent(connection: Connection, token: str, intent: Intent) -> None:
    run = find_run(connection, token)
    if not run.trial(min(intent.trial, run.design.trials)).block.measure_intent:
        raise Impossible("This trial does not ask for an intent.")
    if intent.trial <= run.answered:
        stored = _stored_trial(connection, run, intent.trial).intent
    else:
        _check_turn(run, intent.trial, intent.intent)
        stored = run.row.intent or intent.intent
        if run.row.intent is None:
            change(connection, run.row.id, intent=stored, intent_rt_ms=intent.rt_ms, seen_at=time.time())
    if stored != intent.intent:
        raise OutOfStep(run)


def record_answers(connection: Connection, sent: list[tuple[str, Answer]]) -> list[dict[str, Any]]:
    """The reply to each token's answer."""
    runs = find_runs(connection, [token for token, _ in sent]) if sent[1:] else {}
    unsaved: list[NewTrial] = []
    replies = []
    for token, answer in sent:
        if (run := runs.pop(token, None)) is None:
            # This run may have come before, so it is read as that answer left it.
            add_trials(connection, unsaved)
            run, unsaved = find_run(connection, token), []
            runs.pop(run.row.token, None)
        replies.append(_reply(connection, run, answer, unsaved))
    add_trials(connection, unsaved)
    return replies


def _reply(connection: Connection, run: Run, answer: Answer, unsaved: list[NewTrial]) -> dict[str, Any]:
    """Adds a new answer to `unsaved`."""
    if answer.trial <= run.answered:
        stored = _stored_trial(connection, run, answer.trial)
        if not _is_repeat(run, answer, stored):
            raise OutOfStep(run)
        results, is_late = run.row.results[: answer.trial], stored.timed_out
    else:
        trial = _check_turn(run, answer.trial, answer.choice)
        if trial.block.measure_intent and answer.choice is not None and run.row.intent is None:
            raise OutOfStep(run)
        unsaved.append(new := _scored(run, trial, answer))
        results, is_late = new.changes["results"], new.row["timed_out"]
    reply = {"correct": run.shown(results)[-1], "next": _prompt(run, results)}
    return reply | {"late": True} if is_late else reply


def _is_repeat(run: Run, answer: Answer, stored: Row) -> bool:
    is_latest = answer.trial == run.answered
    if stored.choice is None:
        return is_latest
    # A stale tab that happens to pick the same word has to catch up too.
    return stored.choice == answer.choice and (is_latest or stored.rt_ms == answer.rt_ms)


def _scored(run: Run, trial: Trial, answer: Answer) -> NewTrial:
    row, block, now = run.row, trial.block, time.time()
    limit_ms = round(block.time_limit_s * 1000)
    is_late = answer.choice is None or clock.trial_ms(row, answer.rt_ms, now) > limit_ms
    choice, rt_ms = (None, limit_ms) if is_late and block.is_hard else (answer.choice, answer.rt_ms)
    # What came after a hard deadline was no part of the trial.
    has_intent = choice is not None or (row.intent_rt_ms or 0) <= rt_ms
    outcome = trial.outcome(choice, row.intent)
    # An intent that comes after its choice was timed by another tab.
    clocks_differ = (row.intent_rt_ms or 0) > answer.rt_ms
    results = row.results + (NO_CHOICE if choice is None else REWARDED if outcome.rewarded else UNREWARDED)
    stored = {
        "participant": row.id,
        "trial": trial.number,
        "block": block.name,
        "cue": trial.triplet.cue,
        "choice": choice,
        "rt_ms": rt_ms,
        "reveal_ms": answer.reveal_ms if (answer.reveal_ms or 0) <= rt_ms else None,
        "intent": row.intent if has_intent else None,
        "intent_rt_ms": row.intent_rt_ms if has_intent else None,
        "timed_out": is_late,
        "interrupted": row.interrupted or answer.interrupted or answer.hidden or clocks_differ,
        "weak_first": trial.weak_first,
        **vars(outcome),
    }
    changes = {
        "step": Step.QUIZ if trial.number < run.design.trials else Step.QUIZ.next,
        "block_begun": trial.number + 1 in run.block_trials,
        "earned_cents": row.earned_cents + cents(run.design.pay.bonus) * (outcome.rewarded and not is_late),
        "fast_answers": row.fast_answers + (choice is not None and rt_ms < FAST_MS),
        "first_side_answers": row.first_side_answers + (choice == trial.choices[0]),
        "switched_tab": row.switched_tab or answer.hidden,
        "automated": row.automated or answer.automated,
        "overclaimed_ms": row.overclaimed_ms + clock.overclaimed_ms(row, answer.rt_ms, now),
    }
    fresh_trial = {"interrupted": False, "intent": None, "intent_rt_ms": None, "dealt_at": now}
    changes |= {"results": results, "seen_at": now, **fresh_trial, **clock.NEW_COUNTDOWN}
    return NewTrial(stored, changes)


def _check_turn(run: Run, number: int, word: str | None) -> Trial:
    if not run.is_at(Step.QUIZ) or number != run.answered + 1:
        raise OutOfStep(run)
    trial = run.trial(number)
    if word not in trial.choices and not (word is None and trial.block.is_hard):
        raise Impossible("That word is not one of this trial's choices.")
    return trial


def _stored_trial(connection: Connection, run: Run, trial: int) -> Row:
    query = select(trials).where(trials.c.participant == run.row.id, trials.c.trial == trial)
    return connection.execute(query).one()


def _current_prompt(run: Run) -> Prompt | None:
    prompt = _prompt(run, run.row.results) if run.row.ended_at is None and not run.questions else None
    if prompt and run.row.intent:
        prompt["intent"] = run.row.intent
    if prompt and run.row.spent_ms:
        prompt["spent_ms"] = round(run.row.spent_ms)
    return prompt


def _prompt(run: Run, results: str) -> Prompt | None:
    """The trial that follows `results`."""
    if len(results) == run.design.trials:
        return None
    trial = run.trial(len(results) + 1)
    return {
        "trial": trial.number,
        "total": run.design.trials,
        "cue": trial.triplet.cue,
        "choices": trial.choices,
        "history": run.shown(results),
    }
