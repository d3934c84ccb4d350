from pathlib import Path

import click

from webexp.commands._shared import study_folder

COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command()
@study_folder
def command(folder: Path) -> None:
    """Check a study before launch, and say what it can cost."""
    from webexp.server.readiness import review
    from webexp.study import home
    from webexp.study.folder import study_id

    found = review(folder)
    if found.study is None:
        found.require()
    for finding in found.findings:
        click.echo(click.style(f"{finding.level:8}", fg=COLOURS[finding.level]) + finding.within(folder))
    if found.problems:
        raise click.ClickException("The study is not ready. Fix each problem above.")
    home.settle(folder, study_id(folder))
    click.echo("The study is ready.")
