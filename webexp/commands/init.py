import shlex
import sys
from pathlib import Path

import click

from webexp.commands._shared import study_folder

QUESTIONS = {"researcher": "Your name", "email": "Your email address", "institution": "Your institution"}


@click.command()
@study_folder
@click.option("--researcher", metavar="NAME", help="Who runs the study.")
@click.option("--email", metavar="ADDRESS", help="Where participants can write.")
@click.option("--institution", metavar="NAME", help="The university or lab.")
@click.option(
    "--recruiter",
    type=click.Choice(["link", "prolific"], case_sensitive=False),
    default="link",
    show_default=True,
)
@click.option("--completion-code", metavar="CODE", default="", help="Shown to people who finish.")
def command(folder: Path, **answers: str) -> None:
    """Write a new study, with the published design."""
    from webexp.decisions.password import new_password
    from webexp.study.folder import create_study

    for name, question in QUESTIONS.items():
        if not answers[name]:
            if not sys.stdin.isatty():
                raise click.UsageError(f"Missing option '--{name}'.")
            answers[name] = click.prompt(question)
    if answers["recruiter"] == "prolific" and not answers["completion_code"] and sys.stdin.isatty():
        answers["completion_code"] = click.prompt("Prolific's completion code (or add it later)", default="")
    password, password_hash = new_password()
    create_study(folder, password_hash=password_hash, **answers)
    name = shlex.quote(str(folder))
    click.echo(f"Wrote a study to {folder}. Read its study.toml and texts, then run:")
    click.echo(f"  webexp check {name}\n  webexp serve {name}")
    click.echo(f"Admin password: {password}")
    click.echo("It is not shown again, so save it now. `webexp password` makes a new one.")
