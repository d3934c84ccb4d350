"""Puts a scratch copy of the study on a real server, and sends the simulated people through its routes."""

import os
import signal
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from webexp.export.folder import export, protect
from webexp.participation.participant import find_run
from webexp.rehearsal.people import Person
from webexp.server import launch
from webexp.storage.database import Database
from webexp.storage.location import SQLITE_FILE
from webexp.storage.opening import set_up
from webexp.study.folder import Study
from webexp.study.recruiters import recruiter_for

AT_ONCE = 4


def rehearse(study: Study, count: int, out: Path, seed: int, on_done: Callable[[], None]) -> None:
    protect(out, study.settings.identity.id, simulated=True, public=False)
    uncapped = study.settings.recruitment.model_copy(update={"cap": None})
    study = replace(study, settings=study.settings.model_copy(update={"recruitment": uncapped}))
    with TemporaryDirectory() as scratch, Database.at(Path(scratch) / SQLITE_FILE) as database:
        set_up(study, database)
        with _served(Path(scratch)) as client, ThreadPoolExecutor(AT_ONCE) as pool:
            names = (f"simulated-{seed}-{number}" for number in range(count))
            for _ in pool.map(lambda name: _take_part(client, study, database, name), names):
                on_done()
        export(database, out, simulated=True)


@contextmanager
def _served(folder: Path) -> Iterator[httpx.Client]:
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    with launch.listen("127.0.0.1", 0) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        command = launch.gunicorn_command(folder, listener, workers=1)
        process = subprocess.Popen(command, env=environment, pass_fds=[listener.fileno()])
    with process:
        try:
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
        finally:
            process.send_signal(signal.SIGQUIT)  # nothing is left to finish


def _take_part(client: httpx.Client, study: Study, database: Database, name: str) -> None:
    def send(method: str, path: str, **request: Any) -> httpx.Response:
        response = client.request(method, path, **request)
        return response.raise_for_status() if response.is_error else response

    query = {recruiter_for(study.settings.recruitment).id_parameter: name}
    send("GET", "/", params=query)
    page = send("POST", "/consent", params=query, data={"agree": "yes"}).headers["Location"]
    send("GET", page)
    with database.snapshot() as connection:  # no page names the condition
        condition = find_run(connection, page.rpartition("/")[2], lock=False).condition
    person = Person(Random(name), condition, study.design.trials)
    triplets = {triplet.cue: triplet for triplet in study.design.triplets}
    prompt = send("POST", f"{page}/start", json={}).json()
    while prompt:
        trial = prompt["trial"]
        if trial == person.leaves_at:
            return
        move = person.move(trial, triplets[prompt["cue"]])
        if person.marks_intent:
            send(
                "POST",
                f"{page}/intents",
                json={"trial": trial, "intent": move.intent, "rt_ms": move.intent_rt_ms},
            )
        answer = {"trial": trial, "choice": move.choice, "rt_ms": move.rt_ms, "reveal_ms": move.reveal_ms}
        prompt = send("POST", f"{page}/answers", json=answer).json()["next"]
    send("POST", f"{page}/strategy", data={"strategy_text": person.strategy_text()})
    send("POST", f"{page}/demographics", data=person.demographics(study.design.eligibility))
    send("GET", page)
