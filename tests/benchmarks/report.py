"""The processor time of the whole report, beside that of lme4 for the mixed model alone."""

import resource
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from analysis.stats.mixed import FORMULA
from tests.analysis.simulated import simulate, study, write

EFFECTS = {"no_hint": 0, "weak_hint": 0.2, "strong_hint": 0.5}
LME4 = f"""
d <- transform(merge(read.csv("trials.csv"), read.csv("participants.csv")), t = (trial - 25.5) / 10)
invisible(loadNamespace("lme4"))
cat(sum(system.time(lme4::glmer({FORMULA}, d, binomial))[1:2]))
"""


def spent():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main(sizes=(133, 133, 134)):
    with TemporaryDirectory() as scratch:
        data = write(Path(scratch, "data"), *simulate(EFFECTS, sizes, learning=0.1), study())
        began = spent()
        command = [Path(sys.executable).with_name("analysis"), "report", "data", "--out", "report"]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        ours = spent() - began
        print(f"{sum(sizes)} participants: the report takes {ours:.1f} s", flush=True)
        if shutil.which("Rscript"):
            theirs = float(subprocess.check_output(["Rscript", "-"], input=LME4, cwd=data, text=True))
            print(f"lme4 takes {theirs:.1f} s, so the ratio is {ours / theirs:.2f}")
