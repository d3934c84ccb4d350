"""Runs the archive's rerun.R on simulated studies. It needs R with lme4."""

import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from click.testing import CliRunner

from analysis.deposit.archive import write_deposit
from tests.analysis.asked import asked_folder
from tests.analysis.deposit.studies import block_study, private_study
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.simulated import design, simulate, study, write
from webexp.commands import main as webexp
from webexp.study import templates


def odd_study(folder):
    """Awkward names, the cue NA, and a quiz that was shortened in mid-study."""
    names = {'=a "b"': 0, "NA": 0.3, "süß-😀": 0.6}
    long, short = simulate(names, 8, 30, lost=0.2), simulate(names, 6, 20, seed=1, prefix="q")
    people = pd.concat([long[0].assign(design="long"), short[0].assign(design="short")])
    trials = pd.concat([long[1], short[1]])
    trials["cue"] = trials["cue"].replace(trials["cue"].iloc[0], "NA")
    designs = (design(id, names, trials=count, triplets=[]) for id, count in (("long", 30), ("short", 20)))
    write(folder, people, trials, study(*designs))
    hypotheses = ("regret:NA-süß-😀", "either", 0.5), ('chance:=a \\"b\\"', "negative", 0.3)
    (folder / "plan.toml").write_text(plan_text(*hypotheses), "utf-8")
    return folder


def bare_study(folder):
    """Only the required columns, and so no mixed model."""
    people, trials = simulate({"no_hint": 0, "strong_hint": 3}, 400)
    return write(
        folder, people[["participant", "condition"]], trials[["participant", "trial", "correct", "rt_ms"]]
    )


def rehearsal(template, folder):
    source = folder.with_name("study")
    for command in (
        [
            "init",
            source,
            "--template",
            template,
            "--researcher=R",
            "--email=r@example.org",
            "--institution=U",
        ],
        ["rehearse", source, "--participants=40", "--out", folder],
    ):
        result = CliRunner().invoke(webexp, list(map(str, command)))
        assert result.exit_code == 0, result.output
    return folder


STUDIES = {
    "equal groups, every kind of hypothesis": lambda folder: private_study(folder, (25, 20, 20)),
    "unequal groups": lambda folder: private_study(folder, (15, 20, 45)),
    "odd names and two designs": odd_study,
    "bare columns and a huge effect": bare_study,
    "a pilot of one condition": lambda folder: write(folder, *simulate({"no_hint": 0}, 3)),
    "exclusions on answers": lambda folder: asked_folder(
        folder, plan_text(("chance:no_hint", "either", 1), top='[exclude]\nanswers = { ill = "yes" }\n')
    ),
    "blocks of every kind": block_study,
    **{f"the {name} template": partial(rehearsal, name) for name in templates.NAMES},
}


def main():
    for name, make in STUDIES.items():
        with TemporaryDirectory() as scratch:
            out = Path(scratch, "the archive")
            write_deposit(make(Path(scratch, "data")), out)
            run = subprocess.run(["Rscript", out / "rerun.R"], capture_output=True, text=True)
            print(
                f"{name}: {run.stdout + run.stderr if run.returncode else run.stdout.splitlines()[-1]}",
                flush=True,
            )


if __name__ == "__main__":
    main()
