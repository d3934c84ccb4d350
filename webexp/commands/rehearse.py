import math
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import data_folder, study_folder
from webexp.commands._shell import quoted

MOST = 100_000


@click.command()
@study_folder
@click.option("--participants", "count", type=click.IntRange(1, MOST), default=165, show_default=True)
@click.option(
    "--to-target", is_flag=True, help="Go on until the study has its target, in place of --participants."
)
@data_folder
@click.option(
    "--seed", type=int, default=0, show_default=True, help="The same seed gives the same people and answers."
)
@click.option(
    "--effect",
    type=click.FloatRange(-5, 5),
    default=1.0,
    show_default=True,
    help="Scales the differences between conditions. 0 is a true null.",
)
@click.option(
    "--draft", is_flag=True, help="Include the edits that are saved on the dashboard, and not published."
)
def command(
    folder: Path, count: int, to_target: bool, out: Path, seed: int, effect: float, draft: bool
) -> None:
    """Let simulated participants take a copy of the study.

    The study's own database is not touched.
    """
    from webexp.editing.draft import Draft
    from webexp.rehearsal.stage import rehearse
    from webexp.server.readiness import review

    if math.isnan(effect):
        raise click.BadParameter("give a number from -5 to 5", param_hint="--effect")
    study = review(folder, draft=Draft(folder).place if draft else None, live=False).require()
    target, enough = study.settings.recruitment.target, math.inf
    if to_target:  # about a tenth are lost
        count, enough = min(2 * target + 100, MOST), target / len(study.design.conditions)
    count = rehearse(study, _with_a_bar(count), out, seed, effect, working("Writing the data"), enough)
    click.echo(f"Wrote {count} simulated participants to {out}. For their report, run:")
    click.echo(f"  analysis report {quoted(out)} --out report")


def _with_a_bar(count: int) -> Iterator[int]:
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(range(count), label="Rehearsing", file=sys.stderr, hidden=is_hidden) as numbers:
        yield from numbers
