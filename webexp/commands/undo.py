from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import confirm, deciding, study_folder, yes_option


@click.command()
@study_folder
@click.argument("decision", metavar="CODE")
@yes_option
def command(folder: Path, decision: str, yes: bool) -> None:
    """Take a decision back. `webexp history` has the codes."""
    from webexp.decisions.history import describe
    from webexp.decisions.undo import find, undo

    with deciding(folder) as records:
        read = records.database.read
        click.echo(read(describe, read(find, decision))[0])
        confirm("Take this back?", yes)
        with working("Undoing"):
            records.decide(undo, decision)
    click.echo("It no longer holds.")
