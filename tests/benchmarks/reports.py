"""Rehearsals and reports: beside 0.1.0, beside lme4, and at ten times the usual size."""

import shutil
import subprocess
from contextlib import ExitStack
from statistics import median
from tempfile import TemporaryDirectory

from analysis.stats.mixed import FORMULA
from tests.benchmarks.commands import CONTACT, show
from tests.benchmarks.releases import FIRST, NOW
from tests.benchmarks.stock import stocked

ROUNDS = 3
LME4 = f"""
read <- function(name) read.csv(name, fileEncoding = "UTF-8-BOM", na.strings = "")
d <- merge(read("data/trials.csv"), read("data/participants.csv")[c("participant", "condition")])
d$t <- (d$trial - mean(range(d$trial))) / 10
library(lme4)
cat(system.time(glmer({FORMULA}, d, binomial))[["elapsed"]])
"""


def beside_first(line, places):
    seconds = {release: [] for release in places}
    for number in range(ROUNDS):
        for release, place in places.items():
            seconds[release].append(release.measure(f"{line}{number}", place).seconds)
    now, first = median(seconds[NOW]), median(seconds[FIRST])
    print(
        f"  {now:.2f} s, against {first:.2f} s in {FIRST.name}: {now / first:.2f} times  {line}", flush=True
    )


def against_first():
    with ExitStack() as stack:
        places = {one: stack.enter_context(stocked(180, one)).folder.parent for one in (NOW, FIRST)}
        for release, place in places.items():
            release.measure("webexp export study --out data", place)
            release.measure(f"webexp init new {CONTACT}", place)
        beside_first("webexp rehearse new --participants 165 --out rehearsal", places)
        print("180 participants")
        beside_first("analysis report data --out report", places)


def against_lme4():
    print("400 participants")
    with stocked(400) as study:
        place = study.folder.parent
        NOW.measure("webexp export study --out data", place)
        ours = show("analysis report data --out report", place).seconds
        if not shutil.which("Rscript"):
            print("  The comparison needs R with lme4, which is Debian's r-cran-lme4.")
            return
        theirs = float(subprocess.check_output(["Rscript", "-e", LME4], cwd=place))
        print(f"  {theirs:6.2f} s for lme4's fit alone, with its defaults: {ours / theirs:.2f} times")


def at_two_sizes(template="transfer"):
    """This template has blocks and questions of its own."""
    with TemporaryDirectory() as place:
        NOW.measure(f"webexp init study --template {template} {CONTACT}", place)
        for people in (165, 1650):
            print(f"{people:,} participants in the template {template}")
            show(f"webexp rehearse study --participants {people} --out d{people}", place)
            show(f"analysis report d{people} --out report{people}", place)
            show(f"analysis deposit d{people} --out archive{people}", place)
            show(f"analysis preregister study/plan.toml --study d{people} --out stage{people}", place)


def main():
    against_first()
    against_lme4()
    at_two_sizes()
