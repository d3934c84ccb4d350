from pathlib import Path

import click

from webexp.commands._shared import deciding, study_folder


@click.command()
@study_folder
def command(folder: Path) -> None:
    """Make a new admin password, and log everyone out."""
    from webexp.decisions.password import new_password, set_password

    password, password_hash = new_password()
    with deciding(folder) as records:
        records.decide(set_password, password_hash)
    click.echo(f"Admin password: {password}")
