from pathlib import Path

import click

from stimuli.support.console import working

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("data", type=_PATH)
@click.option("--out", required=True, type=_PATH, metavar="DIR", help="A new folder for the archive.")
@click.option("--codes", type=_PATH, metavar="SHEET", help="A coding sheet that people filled in.")
@click.option("--plan", type=_PATH, metavar="FILE", help="The analysis plan.  [default: DATA/plan.toml]")
@click.option(
    "--only-copy", is_flag=True, help="Vouch that no public export or other archive of this study is shared."
)
def command(data: Path, out: Path, codes: Path | None, plan: Path | None, only_copy: bool) -> None:
    """Write the public archive of a study, for OSF.

    DATA is the private export, with the same options as for its report. The archive holds the data without
    anything private, the materials, the plan and an R script.
    """
    from analysis.deposit.archive import write_deposit
    from analysis.deposit.documents import withheld_tests
    from analysis.report.wording.caveats import told
    from analysis.report.wording.changes import later_plan

    click.echo("Analysing the private data, and then the public data...", err=True)
    with working("Analysing"):
        deposit = write_deposit(data, out, codes, plan, only_copy)
    click.echo(f"Wrote {out}. Its data give the same {len(deposit.findings.results):,} tests as {data}.")
    if unused := later_plan(deposit.everyone.dataset):
        click.echo(unused)
    if deposit.left_out:
        click.echo(f"Left out as private: {', '.join(deposit.left_out)}.")
    if deposit.labels:
        click.echo(f"These reasons for exclusion will be public: {', '.join(deposit.labels)}.")
    if deposit.on_private_answers:
        click.echo(
            f"Excluded on a private answer: {deposit.on_private_answers:,}. Their rows say so, and the plan "
            "shows which answers exclude. Their demographics and answers to questions are left out, so "
            "do not also share a public export that holds them."
        )
    if unchecked := told(deposit.findings, "unchecked"):
        click.echo(f"{unchecked} If people have coded the texts, add their coding sheet (--codes).")
    if withheld_tests(deposit.findings):
        click.echo("The archive cannot repeat the tests of a private moderator.")
    click.echo("A rare answer, such as a country, can single someone out: read data/participants.csv first.")
