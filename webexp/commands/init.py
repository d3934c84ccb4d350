import sys
from pathlib import Path

import click

from webexp.commands._shared import study_folder
from webexp.commands._shell import quoted
from webexp.study import templates

QUESTIONS = {"researcher": "Your name", "email": "Your email address", "institution": "Your institution"}
SETTINGS = {
    "researcher": ("researcher", "name"),
    "email": ("researcher", "email"),
    "institution": ("researcher", "institution"),
    "recruiter": ("recruitment", "recruiter"),
    "completion_code": ("recruitment", "completion_code"),
}


@click.command(
    epilog="Templates:\n\n"
    + "\n\n".join(f"{name}: {templates.description(name)}" for name in templates.NAMES)
)
@study_folder
@click.option(
    "--template",
    type=click.Choice(templates.NAMES, case_sensitive=False),
    metavar="NAME",
    help=f"The design to start from, as listed below.  [default: {templates.DEFAULT}]",
)
@click.option(
    "--from",
    "old",
    metavar="OLD",
    type=click.Path(path_type=Path),
    help="Start from another study's settings, texts, words and plan.",
)
@click.option("--researcher", metavar="NAME", help="Who runs the study.")
@click.option("--email", metavar="ADDRESS", help="Where participants can write.")
@click.option("--institution", metavar="NAME", help="The university or lab.")
@click.option(
    "--recruiter", type=click.Choice(["link", "prolific"], case_sensitive=False), help="[default: link]"
)
@click.option("--completion-code", metavar="CODE", help="Shown to people who finish.")
def command(folder: Path, template: str | None, old: Path | None, **answers: str | None) -> None:
    """Write a new study, from a template or from another study."""
    from webexp.decisions.password import new_password
    from webexp.study.creation import Changes, copy_study, create_study

    if old and template:
        raise click.UsageError("Start from a template or from another study: leave out --template or --from.")
    if old is None:
        _ask_for_the_rest(answers)
    changes: Changes = {SETTINGS[name]: answer for name, answer in answers.items() if answer}
    password, password_hash = new_password()
    if old is None:
        create_study(folder, password_hash, changes, template or templates.DEFAULT)
    else:
        click.echo("\n".join(copy_study(old, folder, password_hash, changes)))
    click.echo(f"Wrote a study to {folder}. Read its study.toml and texts, then run:")
    click.echo(f"  webexp check {quoted(folder)}\n  webexp serve {quoted(folder)}")
    click.echo(f"Admin password: {password}")
    click.echo("It is not shown again, so save it now. `webexp password` makes a new one.")


def _ask_for_the_rest(answers: dict[str, str | None]) -> None:
    for name, question in QUESTIONS.items():
        if not answers[name]:
            if not sys.stdin.isatty():
                raise click.UsageError(f"Missing option '--{name}'.")
            answers[name] = click.prompt(question)
    if answers["recruiter"] == "prolific" and not answers["completion_code"] and sys.stdin.isatty():
        answers["completion_code"] = click.prompt("Prolific's completion code (or add it later)", default="")
