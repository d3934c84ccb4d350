from pathlib import Path

import click

from stimuli.support.console import working


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="SHEET", help="An .xlsx or .csv file."
)
def command(data: Path, out: Path) -> None:
    """Write a sheet on which people code the strategy texts.

    DATA is a data folder or its .zip; only participant and strategy_text are needed. An .xlsx sheet hides
    the program's suggestions from the coders. If SHEET exists, what people have entered in it is kept.
    """
    from analysis.dataset.codes import STRATEGIES
    from analysis.report.text import counted
    from analysis.strategies.sheet.writer import write_sheet
    from stimuli.support.output import refuse_an_archive

    refuse_an_archive(out, data)
    with working("Reading the texts"):
        progress = write_sheet(data, out)
    click.echo(
        f"Wrote {out} with {counted(progress.texts, 'text')}: {progress.coded:,} coded by people, "
        f"{progress.to_review:,} still to check (review = 1)."
    )
    if progress.foreign:
        click.echo(
            f"The program reads only English, so it suggests nothing for {counted(progress.foreign, 'text')} "
            "from a study in another language. They stay uncoded until people code them."
        )
    if progress.other_rule:
        click.echo(
            "The program knows only the quiz in which the weak word wins, so it asks for a check of "
            f"{counted(progress.other_rule, 'text')} written under another rule."
        )
    if progress.removed:
        click.echo(f"Removed, with any codes and notes, because they were erased: {_some(progress.removed)}.")
    if progress.cleared:
        click.echo(f"Removed the text and any notes, as the data now withhold it: {_some(progress.cleared)}.")
    for problem in progress.uncounted:
        click.echo(f"Before the report: {problem}")
    if not progress.blind:
        click.echo("This sheet shows the suggestions. For blind coding, use .xlsx or delete that column.")
    if progress.disputed:
        click.echo(f"The coders disagree on {_some(progress.disputed)}. Enter the final code under resolved.")
    click.echo(f"Under coder_1 and coder_2, enter one of: {', '.join(STRATEGIES)}.")
    click.echo("Then give the sheet to `analysis report` with --codes.")


def _some(participants: list[str], shown: int = 20) -> str:
    rest = f" and {len(participants) - shown:,} more" if len(participants) > shown else ""
    return ", ".join(participants[:shown]) + rest
