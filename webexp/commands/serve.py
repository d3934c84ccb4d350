from pathlib import Path

import click

from webexp.commands._shared import study_folder


@click.command()
@study_folder
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one."
)
@click.option(
    "--workers", type=click.IntRange(1, 64), help="Server processes.  [default: 1 on SQLite, 2 on PostgreSQL]"
)
def command(folder: Path, host: str, port: int, workers: int | None) -> None:
    """Serve the study.

    The data go into a SQLite file in DIR, or into the PostgreSQL database that DATABASE_URL names.
    """
    from webexp.server import launch, readiness
    from webexp.storage import ledger, locks, opening, scrubbing
    from webexp.storage.location import locate
    from webexp.study.recruiters import recruiter_for

    study, database = readiness.review(folder).require(), locate(folder)
    if workers not in (None, 1) and not launch.has_gunicorn():
        raise click.UsageError("This system serves from one process. Leave out --workers.")
    listener = launch.listen(host, port)
    with opening.open_database(folder, database):
        database.write(opening.publish, study)
        opening.remember(folder, database)
        if database.read(ledger.latest, ledger.Kind.ERASURE, ledger.Kind.ID_REMOVAL):
            scrubbing.scrub(database, always_rewrite=True)  # in case the last server stopped before it could
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    query = recruiter_for(study.settings.recruitment).study_query
    click.echo(f"Study link: {address}/{query}")
    if query.endswith("=ID"):
        click.echo("            with each person's own ID in place of ID")
    click.echo(f"Dashboard:  {address}/admin")
    click.echo(f"Database:   {database}")
    if launch.has_gunicorn():
        # SQLite has one writer, and a lone process groups its commits best.
        launch.become_gunicorn(folder, listener, workers or (1 if database.is_sqlite else 2))
    from webexp.app import create_app
    from webexp.server import waitress_server

    click.echo("Press Ctrl-C to stop.")
    locks.mark_as_served(folder)
    with database:
        waitress_server.serve(create_app(folder, database), listener)
    launch.leave_whole(folder)
