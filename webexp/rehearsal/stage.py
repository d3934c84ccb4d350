"""Sends simulated people through the routes of a scratch copy, one after another so that a seed fixes all."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from sqlalchemy import Connection

from webexp.export.folder import export, protect
from webexp.participation import enrolment
from webexp.participation.participant import Run, change, find_run
from webexp.rehearsal.people import Person
from webexp.rehearsal.scratch import Scratch, scratch_copy
from webexp.study.folder import Study

# Reading the instructions and filling in the forms, and each look at the feedback.
FORMS_MS = 150_000
FEEDBACK_MS = 1500


def rehearse(
    study: Study, count: int, out: Path, seed: int, effect: float, on_done: Callable[[], None]
) -> None:
    protect(out, study.settings.identity.id, simulated=True, public=False)
    with scratch_copy(study) as scratch:
        for number in range(count):
            random, recruiter_id = Random(f"simulated-{seed}-{number}"), f"{number:024x}"
            scratch.get("/", params=scratch.link(recruiter_id))
            run = scratch.database.write(enrolment.consent, recruiter_id, None, None, random)
            taken_ms = take_part(scratch, run, Person(random, run.condition, study.design.trials, effect))
            scratch.database.write(_let_time_pass, run.row.token, round(taken_ms / 1000))
            on_done()
        export(scratch.database, out, simulated=True)


def take_part(scratch: Scratch, run: Run, person: Person) -> float:
    """Returns the milliseconds that it would have taken."""
    page, taken_ms = f"/p/{run.row.token}", FORMS_MS * person.pace
    triplets = {triplet.cue: triplet for triplet in run.design.triplets}
    scratch.get(page)
    prompt = scratch.post(f"{page}/start", json={}).json()
    while prompt:
        trial = prompt["trial"]
        if trial == person.leaves_at:
            return taken_ms
        move = person.move(trial, triplets[prompt["cue"]])
        if person.marks_intent:
            mark = {"trial": trial, "intent": move.intent, "rt_ms": move.intent_rt_ms}
            scratch.post(f"{page}/intents", json=mark)
        answer = {"trial": trial, "choice": move.choice, "rt_ms": move.rt_ms, "reveal_ms": move.reveal_ms}
        prompt = scratch.post(f"{page}/answers", json=answer).json()["next"]
        taken_ms += move.rt_ms + FEEDBACK_MS
    scratch.post(f"{page}/strategy", data={"strategy_text": person.strategy_text()})
    answers = person.demographics(run.design.eligibility)
    scratch.post(f"{page}/demographics", data={name: answers[name] for name in run.design.demographics})
    scratch.get(page)
    return taken_ms


def _let_time_pass(connection: Connection, token: str, seconds: int) -> None:
    """Simulated people answer at once, so the server's clock is made to agree with theirs."""
    row = find_run(connection, token).row
    change(connection, row.id, ended_at=row.ended_at and row.started_at + seconds, overclaimed_ms=0)
