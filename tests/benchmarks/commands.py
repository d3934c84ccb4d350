"""Wall time and peak memory of each command, on simulated studies of three sizes."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.load import new_lab
from tests.benchmarks.stock import stock

# A small parent, because a child's peak memory starts from its parent's.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
print(f"{time.perf_counter() - began:6.2f} s {peak_mb:5.0f} MB")
"""


def measure(folder, line):
    program, *arguments = line.split()
    command = [sys.executable, "-c", MEASURE, Path(sys.executable).with_name(program), *arguments]
    print(f"  {subprocess.check_output(command, cwd=folder, text=True).rstrip()}  {line}", flush=True)


def main():
    with new_lab() as lab:
        for line in (
            "webexp --help",
            "analysis --help",
            "webexp check study",
            "webexp rehearse study --participants 165 --out data",
            "analysis report data --out warm-up",
            "analysis power",
            "analysis counterfactuals greedy-casino",
            "analysis bandit greedy-casino --agent rdt --trials 1000 --runs 1000 --json",
        ):
            measure(lab.folder.parent, line)
    for people, intent in ((180, False), (180, True), (1800, False), (1800, True), (18_000, False)):
        print(f"{people:,} participants{', with measured intent' * intent}")
        with new_lab() as lab:
            lab.set(measure_intent=intent)
            stock(lab, people)
            lines = ["webexp export study --out data", "analysis report data --out report"]
            if not intent:
                lines += ["analysis code data --out sheet.csv", "webexp bonuses study"]
                lines += ["webexp backup study --out backup.db"]
            for line in lines:
                measure(lab.folder.parent, line)
            if not intent:
                (lab.folder / "study.db").unlink()
                measure(lab.folder.parent, "webexp restore study backup.db")
