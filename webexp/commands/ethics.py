from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import study_folder


@click.command()
@study_folder
@click.option(
    "--out", required=True, metavar="PACK.html", type=click.Path(path_type=Path), help="Where to write."
)
def command(folder: Path, out: Path) -> None:
    """Write the pack for an ethics board.

    It shows every screen, every stored variable, the pay and the ways to withdraw, in one file to print.
    """
    from stimuli.support.output import staged_file
    from webexp.ethics.pack import ethics_pack
    from webexp.server.readiness import review

    if out.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("end the name in .html. For a PDF, print that page", param_hint="--out")
    study = review(folder, live=False).require()
    with working("Printing the pages"), staged_file(out) as scratch:
        scratch.write_text(ethics_pack(study), "utf-8")
    click.echo(f"Wrote the pack to {out}. Open it in a browser, where you can also print it as a PDF.")
