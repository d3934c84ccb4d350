import shlex
import sys
from pathlib import Path

import click

from webexp.commands._shared import data_folder, study_folder


@click.command()
@study_folder
@click.option("--participants", "count", type=click.IntRange(1, 100_000), default=165, show_default=True)
@data_folder
@click.option("--seed", type=int, default=0, help="Fixes the people. Assignment and word order stay random.")
def command(folder: Path, count: int, out: Path, seed: int) -> None:
    """Let simulated participants take a copy of the study.

    The study's own database is not touched.
    """
    from webexp.rehearsal.stage import rehearse
    from webexp.study.folder import load_study

    study = load_study(folder)
    with click.progressbar(
        length=count, label="Rehearsing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        rehearse(study, count, out, seed, on_done=lambda: bar.update(1))
    click.echo(f"Wrote {count} simulated participants to {out}. For their report, run:")
    click.echo(f"  analysis report {shlex.quote(str(out))} --out report")
