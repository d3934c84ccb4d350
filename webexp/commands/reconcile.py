from itertools import groupby
from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import deciding, how_to_undo, people, study_folder


@click.command()
@study_folder
@click.argument("export", metavar="EXPORT.csv", type=click.Path(path_type=Path))
def command(folder: Path, export: Path) -> None:
    """Compare Prolific's export with the study, and list who to approve.

    People who returned the study or were rejected are no longer analysed. Bonuses stay owed.
    """
    from webexp.decisions.prolific_export import read_submissions
    from webexp.decisions.reconciliation import reconcile

    submissions = read_submissions(export)
    with deciding(folder) as records, working("Comparing"):
        review = records.decide(reconcile, submissions)
    click.echo(
        "On Prolific: "
        + ", ".join(f"{count} {status}" for status, count in review.statuses.most_common())
        + "."
    )
    click.echo(f"\nTo approve: {people(len(review.approve))}")
    click.echo("".join(f"{name}\n" for name in review.approve), nl=False)
    for problem, found in groupby(review.mismatches, key=lambda one: one.problem):
        click.echo(f"\n{problem.value}:")
        for one in found:
            click.echo(f"  {one.recruiter_id}  {one.detail}")
    if review.changed:
        click.echo(
            f"\nRecorded a new status for {people(review.changed)}. {how_to_undo(folder, review.decision)}"
        )
