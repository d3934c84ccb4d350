from pathlib import Path

import click

from webexp.commands._shared import opened, study_folder


@click.command()
@study_folder
@click.argument("person", metavar="ID")
@click.option("--amount", required=True, help="What to add, such as 0.25. A negative amount takes away.")
@click.option("--reason", required=True, help="Kept in the ledger.")
def command(folder: Path, person: str, amount: str, reason: str) -> None:
    """Correct one person's bonus."""
    from webexp.decisions import bonus_list, payments
    from webexp.study import money

    cents = bonus_list.parse_amount(amount)
    if not cents:
        raise click.BadParameter("give an amount in whole cents, such as 0.25", param_hint="--amount")
    with opened(folder) as database:
        owed = database.write(payments.correct, person, cents, reason)
    click.echo(f"{person} is now owed {money.plain(max(owed, 0))}.")
