from pathlib import Path

import click

from webexp.commands._shared import opened, study_folder

# The most lines that Prolific advises in one batch.
BATCH = 200


@click.command()
@study_folder
@click.option(
    "--mark-paid",
    "paid_list",
    metavar="LIST",
    type=click.Path(path_type=Path),
    help="Record the amounts in this file as paid.",
)
def command(folder: Path, paid_list: Path | None) -> None:
    """List the unpaid bonuses, or record a list as paid.

    Save the list to a file, paste it into the recruiter's bonus box, then mark that same file as paid.
    """
    from webexp.decisions import bonus_list, payments
    from webexp.storage.designs import current_design
    from webexp.study import money

    with opened(folder) as database:
        with database.snapshot() as connection:
            currency = current_design(connection).pay.currency

        def total(lines: list[bonus_list.Line]) -> str:
            amount = money.display(sum(line.cents for line in lines), currency)
            return f"{amount} to {len(lines)} {'person' if len(lines) == 1 else 'people'}"

        if paid_list is None:
            lines = database.write(payments.issue_list)
            click.echo(bonus_list.format_list(lines), nl=False)
            click.echo(f"Owed: {total(lines)}.", err=True)
            if len(lines) > BATCH:
                click.echo(f"Prolific advises pasting at most {BATCH} lines at a time.", err=True)
            if lines:
                click.echo(
                    "A list pasted twice pays twice. Once you have paid it, use --mark-paid.", err=True
                )
            return
        marked = database.write(payments.mark_paid, bonus_list.SavedList(paid_list))
    click.echo(f"Recorded as paid: {total(marked.recorded)}.", err=True)
    if marked.repeated:
        click.echo(f"Already recorded, so not counted again: {total(marked.repeated)}.", err=True)
    for line in marked.overpaid:
        click.echo(f"{line.place}: {line.recruiter_id} has now been paid more than they earned.", err=True)
