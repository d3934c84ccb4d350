"""Studies full of simulated participants. 0.1.0 makes them, so that both versions get the same data."""

import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from types import SimpleNamespace

from tests.benchmarks.releases import FIRST, NOW, SCRATCH

MAKE = """
import sys
from pathlib import Path
from tests.benchmarks.stock import stock
from tests.support.lab import Lab

with Lab(Path("study").absolute()) as lab:
    lab.set(recruiter="prolific", completion_code="C0DE", measure_intent=sys.argv[2] == "True")
    stock(lab, int(sys.argv[1]))
    print(lab.password)
"""


@contextmanager
def stocked(people, release=NOW, intent=False):
    """A Prolific study in a scratch folder, with everyone finished and nobody paid."""
    original, password = _original(people, release, intent)
    with TemporaryDirectory() as scratch:
        yield SimpleNamespace(folder=_copy(original, Path(scratch)), password=password)


@cache
def _original(people, release, intent):
    place = Path(mkdtemp(dir=SCRATCH.name))
    if release == FIRST:
        return place / "study", FIRST.python(MAKE, people, intent, folder=place).strip()
    original, password = _original(people, FIRST, intent)
    study = _copy(original, place)
    release.measure("webexp history study", place)  # which upgrades it
    return study, password


def _copy(study, place):
    return shutil.copytree(study, place / "study", ignore=shutil.ignore_patterns("folder.path"))
