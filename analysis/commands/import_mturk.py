from pathlib import Path

import click


@click.command()
@click.argument("batch", type=click.Path(path_type=Path))
@click.option(
    "--out", required=True, metavar="DATA", type=click.Path(path_type=Path), help="The folder to write."
)
def command(batch: Path, out: Path) -> None:
    """Turn an MTurk batch file of the original quiz into a data folder.

    Workers get pseudonyms, only their first attempt is kept, and the published exclusions are applied.
    """
    from analysis.mturk import import_batch

    imported = import_batch(batch, out)
    people = len(imported.participants)
    excluded = sum(answers.total() for answers in imported.exclusions.values())
    click.echo(f"Wrote {people} participants to {out}: {people - excluded} to analyse, {excluded} excluded.")
    for reason, answers in sorted(imported.exclusions.items()):
        given = ", ".join(f"{answer!r} ({count})" for answer, count in answers.most_common() if answer)
        click.echo(f"  {answers.total()} for {reason}" + (f": {given}" if given else ""))
    if imported.repeat_rows:
        click.echo(f"Later attempts were left out. Their rows: {', '.join(map(str, imported.repeat_rows))}.")
