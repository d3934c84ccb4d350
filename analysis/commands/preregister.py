from pathlib import Path

import click

from stimuli.errors import InputError
from stimuli.support.console import working


@click.command()
@click.argument("plan", type=click.Path(path_type=Path))
@click.option(
    "--study",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DATA",
    help="A rehearsal or export of the study.",
)
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The documents' folder."
)
def command(plan: Path, study: Path, out: Path) -> None:
    """Write the Stage 1 document of a Registered Report.

    It holds the Method in the future tense, and a table of the hypotheses in PLAN with their power, their
    tests and what each outcome would mean. It comes as HTML and Word.
    """
    from analysis.dataset.load import load_everyone
    from analysis.findings.plan.fit import plan_for
    from analysis.report.stage1 import write_stage1

    if (study / "study.toml").is_file():
        raise InputError(
            f"{study} is a study, and --study takes its data. Run `webexp rehearse` on it, and name the "
            "folder that this writes."
        )
    with working("Writing"):
        dataset = load_everyone(study)
        checked = plan_for(dataset, plan)
        assert checked
        write_stage1(checked, dataset, out)
    settings, described = plan.with_name("study.toml"), study / "study.json" if study.is_dir() else study
    if settings.is_file() and described.is_file() and settings.stat().st_mtime > described.stat().st_mtime:
        click.echo(
            f"Warning: {settings} was saved after {study} was written, and the document has the settings of "
            f"{study}. If they changed, run `webexp rehearse` again first."
        )
    click.echo(f"Open {out / 'stage1.html'}, or stage1.docx beside it.")
