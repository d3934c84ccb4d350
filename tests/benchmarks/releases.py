"""This version and 0.1.0, each run as a program in this environment."""

import io
import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import Server

ROOT = Path(__file__).parents[2]
SCRATCH = TemporaryDirectory()

# A small parent, because a child's peak memory starts from its parent's.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:6.2f} s {self.megabytes:4.0f} MB"


def measure(command, folder, environment=None):
    done = subprocess.run(
        [sys.executable, "-c", MEASURE, *command], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert not done.returncode, done.stderr
    return Cost(*map(float, done.stdout.split()))


@dataclass(frozen=True)
class Release:
    name: str
    commit: str | None = None

    @property
    def environment(self):
        return os.environ | {"PYTHONPATH": str(_checkout(self.commit) if self.commit else ROOT)}

    def python(self, code, *arguments, folder):
        command = [sys.executable, "-c", code, *map(str, arguments)]
        return subprocess.check_output(command, cwd=folder, env=self.environment, text=True)

    def measure(self, line, folder):
        program, *arguments = line.split()
        return measure([*_program(program), *arguments], folder, self.environment)

    @contextmanager
    def serving(self, study, database_url=None):
        # From the study's parent, since gunicorn puts the current folder on its path.
        server = Server(study, database_url=database_url, program=("env", "-C", study.parent, *_program()))
        server.environment["PYTHONPATH"] = self.environment["PYTHONPATH"]
        with server:
            yield server


NOW, FIRST = Release("this version"), Release("0.1.0", "0b574dd")


def _program(name="webexp"):
    return sys.executable, "-P", "-c", f"from {name}.commands import main; main()"


@cache
def _checkout(commit):
    folder = Path(SCRATCH.name, commit)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    return folder
