import re
from pathlib import Path

import click

from webexp.commands._shared import deciding, study_folder


@click.command()
@study_folder
@click.option(
    "--link",
    metavar="URL",
    help="Print a one-time address at which to choose your own. URL is where the study is served.",
)
def command(folder: Path, link: str | None) -> None:
    """Make a new admin password, and log everyone out."""
    from webexp.decisions import password

    site = re.fullmatch(r"(https?://[^/\s?#]+)(/(admin/?)?)?", link or "")
    if link is not None and not site:
        raise click.BadParameter("write it like https://study.example.org", param_hint="--link")
    with deciding(folder) as records:
        if site:
            click.echo(f"{site[1]}/admin/welcome/{records.decide(password.invite)}")
            return
        new, password_hash = password.new_password()
        records.decide(password.set_password, password_hash)
    click.echo(f"Admin password: {new}")
