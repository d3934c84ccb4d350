"""Runs one job at a time, command by command, at the lowest priority."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Thread

from filelock import Timeout
from sqlalchemy.exc import SQLAlchemyError

from stimuli.errors import InputError
from webexp.decisions.records import Records
from webexp.jobs.recipes import RECIPES, STUDY, Command
from webexp.jobs.shelf import PRINTED, WORK, Job, Shelf
from webexp.storage import ledger

LIMIT_MINUTES = 30


def start(
    shelf: Shelf,
    name: str,
    records: Records,
    prepare: Callable[[Path], object],
    subject: str = "",
    options: Sequence[str] = (),
) -> None:
    """Returns at once. `prepare` is called when the job is sure to run, and may put files in its folder."""
    shelf.jobs()  # while none runs, it can tell which ones a restart has ended
    with ExitStack() as held:
        try:
            held.enter_context(shelf.turn().acquire(timeout=0.2))
        except Timeout:
            raise InputError("Another job is running. Wait for it, or stop it under Data.") from None
        job = shelf.add(name, subject=subject)
        try:
            (job.place / WORK).mkdir()
            prepare(job.place / WORK)
        except BaseException:
            job.remove()
            raise
        Thread(target=_work, args=(job, records, options, held.pop_all()), daemon=True).start()


def _work(job: Job, records: Records, options: Sequence[str], held: ExitStack) -> None:
    recipe, work = RECIPES[job.name], job.place / WORK
    run = partial(_run, job, _environment(job, records))
    with held:
        try:
            for job.step, command in enumerate(recipe.commands):
                _note(job)
                job.message = run(_arguments(command, records.folder.absolute(), options))
                if command.is_an_export:
                    records.decide(ledger.record, ledger.Kind.EXPORT)
            job.files = [
                _offer(job, run, path) for pattern in recipe.results for path in sorted(work.glob(pattern))
            ]
            if recipe.is_a_look:
                records.decide(ledger.record, ledger.Kind.REPORT)
            job.state = "done"
        except (InputError, OSError, SQLAlchemyError) as error:
            job.state, job.message, job.files = "failed", str(error), []
        shutil.rmtree(work, ignore_errors=True)
        with suppress(InputError, OSError):
            return _note(job)
        job.remove()


def _note(job: Job) -> None:
    if not job.is_wanted:
        raise InputError("Stopped.")
    job.save()


def _arguments(command: Command, folder: Path, options: Sequence[str]) -> list[str]:
    program, *words = [str(folder) if word == STUDY else word for word in command.line.split()]
    words += [one for one in options if one.partition("=")[0] in command.options]
    return ["-c", f"from {program}.commands import main; main(prog_name={program!r})", *words]


def _environment(job: Job, records: Records) -> dict[str, str]:
    environment = os.environ | {
        # Scratch files too lie where an erasure finds them.
        "TMPDIR": str(job.place / WORK),
        "MPLCONFIGDIR": str(job.place.parent / ".fonts"),
        "OMP_NUM_THREADS": "1",
        "PYTHONUTF8": "1",
    }
    if environment.get("DATABASE_URL"):  # it may hold a path from the server's working directory
        environment["DATABASE_URL"] = records.database.url.render_as_string(hide_password=False)
    return environment


def _run(job: Job, environment: dict[str, str], arguments: list[str]) -> str:
    work = job.place / WORK
    log, deadline = work / PRINTED, time.monotonic() + 60 * LIMIT_MINUTES
    with (
        log.open("wb") as printed,
        subprocess.Popen(
            [sys.executable, "-P", *arguments],  # -P: no uploaded file can stand in for a module
            cwd=work,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=printed,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        ) as process,
    ):
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
        while process.poll() is None:
            if not job.is_wanted or time.monotonic() > deadline:
                process.kill()
                raise InputError(
                    f"Stopped at the limit of {LIMIT_MINUTES} minutes. Whoever looks after the server "
                    "can run it there with no limit."
                )
            time.sleep(0.1)
    text = log.read_text("utf-8", "replace")[-5000:].strip()
    if process.returncode:
        cause = text.partition("Error: ")[2] or text
        raise InputError(cause or "The program was ended from outside, perhaps for lack of memory.")
    return text


def _offer(job: Job, run: Callable[[list[str]], str], path: Path) -> str:
    if path.is_dir():
        run(["-m", "zipfile", "--create", f"{path}.zip", str(path)])
        path = path.with_suffix(".zip")
    # A file in a folder stays there too, for that folder's archive.
    (shutil.copy if path.parent.name != WORK else shutil.move)(path, job.place / path.name)
    return path.name
