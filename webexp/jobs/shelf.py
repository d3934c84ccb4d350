"""Where jobs and their files lie. It is a folder, so that all of a host's workers see the same."""

import json
import secrets
import shutil
import time
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from sqlalchemy import Connection, func, select

from stimuli.support.consent import says_refused
from webexp.decisions.standing import RETURNED
from webexp.export.plan_rules import rules_by_version
from webexp.storage.ledger import Kind
from webexp.storage.schema import ledger

STATE, WORK, PRINTED = "job.json", "work", "printed"
KEPT_S = 24 * 3600


@dataclass
class Job:
    place: Path
    name: str
    erasures: int
    started_at: float = field(default_factory=time.time)
    state: Literal["running", "done", "failed"] = "running"
    step: int = 0
    # What the last command printed.
    message: str = ""
    files: list[str] = field(default_factory=list)
    # For a check: a digest of what was checked.
    subject: str = ""

    @property
    def seconds(self) -> int:
        return max(round(time.time() - self.started_at), 0)

    @property
    def stage(self) -> str:
        """What the running command last said that it is doing."""
        with suppress(OSError, IndexError):
            lines = (self.place / WORK / PRINTED).read_text("utf-8", "replace").splitlines()
            return [line.removesuffix("...") for line in lines if line.endswith("...")][-1]
        return ""

    @property
    def is_wanted(self) -> bool:
        """Taking a job off the shelf also stops it."""
        return (self.place / STATE).exists()

    def save(self) -> None:
        # Appended, since Windows cannot replace a file that someone is reading.
        with (self.place / STATE).open("a", encoding="utf-8") as file:
            file.write(json.dumps(asdict(self) | {"place": None}) + "\n")

    def remove(self) -> None:
        shutil.rmtree(self.place, ignore_errors=True)


def erasures(connection: Connection) -> int:
    """How often answers or IDs have been erased, or taken out of an export. It never falls."""
    kinds = (Kind.ERASURE, Kind.ERASURE_REQUEST, Kind.ID_REMOVAL, Kind.PRIVACY)
    returned = (ledger.c.kind == Kind.STATUS) & (ledger.c.label == RETURNED)
    erased = connection.scalar(select(func.count()).where(ledger.c.kind.in_(kinds) | returned)) or 0
    reasons = connection.scalars(select(ledger.c.label).where(ledger.c.kind == Kind.EXCLUSION))
    # A new rule on a question can mean a refusal of consent, or that a public export must show less.
    versions = [[rule for rule in rules if rule.is_on_a_question] for rules in rules_by_version(connection)]
    new_rules = sum(rule not in before for before, after in pairwise([[], *versions]) for rule in after)
    return erased + sum(map(says_refused, reasons)) + new_rules


class Shelf:
    def __init__(self, place: Path, erasures: int) -> None:
        """Whatever was made before the last of the study's `erasures` is thrown away."""
        self.place, self.erasures = place.absolute(), erasures

    def turn(self) -> FileLock:
        """The running job holds this. The system takes it back from a server that dies."""
        self.place.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self.place / ".lock", thread_local=False)

    def keep(self, name: str, outcome: object) -> None:
        """For work that was done in the request, and is shown after it."""
        self.place.mkdir(mode=0o700, exist_ok=True)
        self.add(name, state="done", message=json.dumps(outcome))

    def kept(self, name: str) -> Any:
        job = self.jobs().get(name)
        return job and json.loads(job.message)

    def clear(self, name: str) -> None:
        for earlier in self.place.glob(f"{name}-*"):
            shutil.rmtree(earlier, ignore_errors=True)

    def add(self, name: str, **details: Any) -> Job:
        self.clear(name)
        job = Job(self.place / f"{name}-{secrets.token_hex(4)}", name, self.erasures, **details)
        job.place.mkdir(mode=0o700)
        job.save()
        return job

    def jobs(self) -> dict[str, Job]:
        """Also tidies up."""
        if not self.place.exists():
            return {}
        with ExitStack() as held:
            is_idle = False
            with suppress(Timeout):
                is_idle = bool(held.enter_context(self.turn().acquire(blocking=False)))
            found = (self._read(place, is_idle) for place in self.place.glob("*-*"))
            return {job.name: job for job in found if job}

    def _read(self, place: Path, is_idle: bool) -> Job | None:
        try:
            last = (place / STATE).read_text("utf-8").split("\n")[-2]
            job = Job(**json.loads(last) | {"place": place})
        except (OSError, IndexError, ValueError):
            if is_idle:
                shutil.rmtree(place, ignore_errors=True)
            return None
        if job.erasures < self.erasures or abs(time.time() - job.started_at) > KEPT_S:
            job.remove()
            return None
        if job.state == "running" and is_idle:
            job.state, job.message = "failed", "The server stopped before this was done. Start it again."
            job.save()
            shutil.rmtree(place / WORK, ignore_errors=True)
        return job
