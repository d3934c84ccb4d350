from pathlib import Path

import click

from webexp.commands._shared import confirm, deciding, introduce_all, person_id, study_folder, yes_option


@click.command()
@study_folder
@person_id
@click.option("--reason", metavar="LABEL", help="Short and public: it becomes `exclusion` in every export.")
@click.option("--note", default="", help="Private, and erased with the person.")
@click.option("--undo", is_flag=True, help="Analyse them again.")
@yes_option
def command(folder: Path, person: str, reason: str | None, note: str, undo: bool, yes: bool) -> None:
    """Leave one person out of the analysis. Their pay is untouched."""
    from webexp.decisions import exclusions
    from webexp.export.refusals import exported_exclusions, what_is_shared

    if reason is None and not undo:
        raise click.UsageError("Give --reason, or --undo.")
    with deciding(folder) as records:
        runs = introduce_all(records, person)
        if undo:
            records.decide(exclusions.include, person)
        else:
            confirm("Leave them out of the analysis?", yes)
            records.decide(exclusions.exclude, runs, reason or "", note)
        label = records.database.read(exported_exclusions, runs)[runs[0]]
        click.echo(f"From now on, exports show {person} as {repr(label) if label else 'not excluded'}.")
        if reason and not undo:
            click.echo(records.database.read(what_is_shared, runs, reason))
