from pathlib import Path

import click

from webexp.commands._shared import study_folder
from webexp.commands._shell import quoted


@click.command()
@study_folder
@click.option(
    "--language", default="en", metavar="CODE", help="The one to translate into, such as de or pt-BR."
)
def command(folder: Path, language: str) -> None:
    """Copy the pages' phrases into a study, to reword or translate them."""
    from stimuli.errors import InputError
    from stimuli.support.output import staged_file
    from webexp.study.file_names import PHRASES_FILE, TEXT_FILES
    from webexp.study.folder import settings_file
    from webexp.study.phrases.catalogue import copy_for

    path = settings_file(folder).with_name(PHRASES_FILE)
    if path.exists():
        raise InputError(
            f"{path} already exists, so nothing was written. Edit it, or rename it to start again."
        )
    with staged_file(path) as scratch:
        scratch.write_text(copy_for(language), "utf-8")
    click.echo(f"Wrote {path}. Edit it in a text editor, and then run: webexp check {quoted(folder)}")
    click.echo(f"The longer texts are in {', '.join(TEXT_FILES)}.")
