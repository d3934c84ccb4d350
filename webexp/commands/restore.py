from datetime import UTC, datetime
from pathlib import Path

import click

from webexp.commands._shared import scrub, study_folder


@click.command()
@study_folder
@click.argument("backup", metavar="FILE", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(folder: Path, backup: Path) -> None:
    """Bring back a backup, keeping later payments and erasures.

    Stop the server first. The backup only adds what the database lacks.
    """
    from webexp.decisions.restore import restore
    from webexp.storage import ledger
    from webexp.storage.location import locate
    from webexp.storage.opening import explained
    from webexp.study.money import plain

    has_ledger = (folder / ledger.COPY).exists()
    with explained(locate(folder)) as database:
        restored = restore(folder, database, backup)
        ledger.update_copy(database, folder)
        scrub(database)
    click.echo(f"Restored {restored.people} participants to {database}.")
    if restored.closed:
        click.echo(
            "The study is closed to newcomers. Reopen it on the dashboard if you are still recruiting."
        )
    if restored.later:
        click.echo("These came after the backup, and still hold:")
    for entry in restored.later:
        words = [
            f"{datetime.fromtimestamp(entry['at'], UTC):%Y-%m-%d %H:%M} UTC",
            entry["kind"].replace("_", " "),
        ]
        words += [entry["participant"], entry["cents"] and plain(entry["cents"])]
        click.echo("  " + "  ".join(filter(None, words)))
    if restored.lost:
        click.echo(f"{len(restored.lost)} of those people joined after the backup. Their records are lost.")
    if not restored.later and not has_ledger:
        click.echo(
            f"{folder} has no {ledger.COPY}. If you paid or erased anyone after this backup, "
            "mark those lists as paid and erase those people again."
        )
