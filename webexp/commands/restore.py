from datetime import UTC, datetime
from pathlib import Path

import click

from stimuli.support.console import working
from webexp.commands._shared import people, scrub, study_folder
from webexp.commands._shell import quoted


@click.command()
@study_folder
@click.argument("backup", metavar="FILE", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(folder: Path, backup: Path) -> None:
    """Bring back a backup, keeping every later decision.

    Stop the server first. The backup only adds what the database lacks.
    """
    from webexp.decisions.exclusions import RETAKE
    from webexp.decisions.records import Records
    from webexp.decisions.restore import restore
    from webexp.decisions.retakes import UNMATCHED
    from webexp.storage import ledger_copy
    from webexp.storage.location import SQLITE_FILE, locate
    from webexp.storage.opening import explained

    with explained(locate(folder)) as database, working("Restoring"):
        restored = restore(Records(folder, database, scrub), backup)
    click.echo(f"Restored {restored.people} participant{'s' * (restored.people != 1)} to {database}.")
    if restored.awaits_opening:
        click.echo("The study is closed to newcomers. If you are still recruiting, use `webexp open`.")
    if restored.later:
        click.echo("\n  ".join(["These came after the backup, and still hold:", *map(str, restored.later)]))
    if restored.lost:
        click.echo(
            f"This backup lacks {people(len(restored.lost))} whom those name. Restore a later one if you "
            "can. Otherwise no batch can list them, so pay them from an old list or the recruiter's record."
        )
    if restored.retakes:
        click.echo(
            f"{people(len(restored.retakes))} took part twice. Second runs are paid, and excluded: {RETAKE}. "
            "An erasure, exclusion or status of one run also holds for a run that had begun by then."
        )
    if restored.unmatched:
        click.echo(
            f"{people(len(restored.unmatched))} came back after the IDs were removed, and may be among those "
            f"who took part again and then withdrew or refused. They are excluded as {UNMATCHED!r}. "
            "`webexp exclude --undo` lets in anyone of whom you know better."
        )
    if restored.people and restored.known_until is None:
        click.echo(
            "If anyone was paid, returned the study or asked for erasure while missing, record that now."
        )
    reunion = restored.reunion
    if whom := {entry.participant for entry in reunion.repeats}:
        click.echo(f"What had been paid or corrected again, for {people(len(whom))}, now counts once.")
    for entry in reunion.lookalikes:
        click.echo(f"{entry.participant} has two corrections of one amount. If they are the same:")
        click.echo(f"  webexp undo {quoted(folder)} {entry.decision}")
    if reunion.cancelled:
        click.echo(
            f"Cancelled the open lines of {people(len(reunion.cancelled))}, whom a restored batch lists too."
        )
    if restored.overdrawn:
        click.echo(
            f"Batches hold more for {people(restored.overdrawn)} than these data show that they earned. "
            "Either later answers are lost, or a list is recorded twice: see `webexp history`."
        )
    if restored.has_ids_again:
        click.echo(
            "Recruiter IDs came back for people who are owed a bonus. Pay them, and remove the IDs again."
        )
    if not database.is_sqlite:
        if (folder / SQLITE_FILE).exists():
            click.echo(
                f"No erasure will reach {folder / SQLITE_FILE}. Delete it once you have checked the study."
            )
        click.echo(f"If other hosts ran this study, add the lines of their {ledger_copy.NAME} to this one's,")
        click.echo("and restore again before you pay anyone.")
    if restored.known_until is not None:
        moment = f"{datetime.fromtimestamp(restored.known_until, UTC):%Y-%m-%d %H:%M} UTC"
        click.echo(
            f"This backup and {ledger_copy.NAME} know of nothing after {moment}. If you paid, excluded or "
            "erased anyone later, take those decisions again before you open a batch, and mark those lists "
            "as paid with `webexp bonuses DIR --mark-paid FILE --before-loss`."
        )
