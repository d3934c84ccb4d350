from pathlib import Path

import click


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The report's folder."
)
@click.option(
    "--codes", type=click.Path(path_type=Path), metavar="SHEET", help="A coding sheet that people filled in."
)
@click.option(
    "--plan",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The analysis plan, if not DATA/plan.toml.",
)
@click.option(
    "--design",
    metavar="ID",
    multiple=True,
    help="Analyse only those who took this design. Repeat it to pool several.",
)
def command(data: Path, out: Path, codes: Path | None, plan: Path | None, design: tuple[str, ...]) -> None:
    """Write the results section for a data folder.

    DATA is a folder or .zip that holds participants.csv and trials.csv. The report comes as one HTML
    page, and as a paper and a supplement in Word, with its figures and results.json.
    """
    from analysis.dataset.load import load
    from stimuli.support.output import refuse_an_archive

    refuse_an_archive(out, data)
    # Bad data is refused before the slower libraries load.
    _say("Reading the data")
    dataset = load(data, design)

    from analysis.findings.analyse import analyse
    from analysis.report.document import write_report
    from analysis.report.wording.changes import how_to_analyse, later_plan, other_tasks, resaved

    _say("Coding the strategies")
    findings = analyse(dataset, codes, plan)
    write_report(findings, out, _say)
    kind = "simulated participants" if dataset.simulated else "participants"
    click.echo(f"Analysed {len(findings.people):,} of {len(dataset.randomised):,} {kind}.")
    if edited := resaved(dataset):
        click.echo(f"{edited} To leave someone out, use `webexp exclude` and export again.")
    if left_out := other_tasks(dataset):
        click.echo(f"{left_out} {how_to_analyse(dataset)}")
    if unused := later_plan(findings.dataset):
        click.echo(unused)
    if len(dataset.designs) > 1:
        ids = ", ".join(each["id"] for each in dataset.designs)
        click.echo(
            f"The report pools {len(dataset.designs)} designs ({ids}). --design ID analyses one alone."
        )
    click.echo(f"Open {out / 'report.html'}, or report.docx and supplement.docx beside it.")


def _say(stage: str) -> None:
    click.echo(f"{stage}...", err=True)
