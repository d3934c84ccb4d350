import sys
from pathlib import Path

import click

from stimuli.errors import InputError
from webexp.commands._shared import (
    confirm,
    deciding,
    how_to_undo,
    introduce,
    person_id,
    study_folder,
    yes_option,
)


@click.command()
@study_folder
@person_id
@click.option("--amount", required=True, help="What to add, such as 0.25. A negative amount takes away.")
@click.option("--reason", required=True, help="Kept in the ledger, and in no export.")
@yes_option
def command(folder: Path, person: str, amount: str, reason: str, yes: bool) -> None:
    """Correct one person's bonus."""
    from webexp.decisions import accounts
    from webexp.participation.participant import find_person
    from webexp.storage.designs import current_currency
    from webexp.study import money

    with deciding(folder) as records:
        read = records.database.read
        currency = read(current_currency)
        cents = money.parse(amount, currency)
        introduce(records, person)
        run = read(find_person, person, lock=False)
        doubt = accounts.outsized(run.design, cents)
        if doubt and not (yes or sys.stdin.isatty()):
            raise InputError(f"{doubt} If you mean it, add --yes.")
        confirm(f"{doubt or ''} Change their bonus by {money.display(cents, currency)}?".strip(), yes)
        decision = records.decide(accounts.correct, person, cents, reason, confirmed=True)
        owed = read(accounts.account, run.row.id).owed
    click.echo(f"{person} is now owed {money.plain(max(owed, 0), currency)}.")
    click.echo(how_to_undo(folder, decision))
