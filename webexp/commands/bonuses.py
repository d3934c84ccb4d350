from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import deciding, study_folder, yes_option


@click.command()
@study_folder
@click.option("--look", is_flag=True, help="Give the totals, and open no batch.")
@click.option(
    "--mark-paid",
    "paid_list",
    metavar="LIST",
    type=click.Path(path_type=Path),
    help="Record the lines of this file as paid.",
)
@click.option(
    "--paid", metavar="N", type=int, help="Record batch N as paid; with --mark-paid, only those lines of it."
)
@click.option("--cancel", metavar="N", type=int, help="Give up batch N. Its bonuses stay owed.")
@click.option("--before-loss", is_flag=True, help="With --mark-paid: its batch was lost with a database.")
@yes_option
def command(
    folder: Path,
    look: bool,
    paid_list: Path | None,
    paid: int | None,
    cancel: int | None,
    before_loss: bool,
    yes: bool,
) -> None:
    """Print the open batch of bonuses, or open the next one.

    Paste it into the recruiter's bonus box once, and then record it as paid.
    """
    from webexp.commands._bonuses import Bonuses

    if look + (paid_list is not None or paid is not None) + (cancel is not None) > 1:
        raise click.UsageError("Give only one of --look, --cancel and a payment (--paid or --mark-paid).")
    if before_loss and (paid_list is None or paid is not None):
        raise click.UsageError("--before-loss goes with --mark-paid alone.")
    with deciding(folder) as records:
        bonuses = Bonuses(records)
        if paid is not None and paid_list is None:
            bonuses.ask(paid, "Have you paid it?", yes)
        if cancel is not None:
            bonuses.ask(cancel, "Its bonuses will be listed again. Are you sure that none was paid?", yes)
        with working("Going through the accounts"):
            if look:
                bonuses.look()
            elif paid_list is not None:
                bonuses.mark_file(paid_list, paid, before_loss)
            elif paid is not None:
                bonuses.mark_batch(paid)
            elif cancel is not None:
                bonuses.cancel(cancel)
            else:
                bonuses.print_batch()
    click.echo(bonuses.printed, nl=False)
    click.echo(bonuses.told, nl=False, err=True)
