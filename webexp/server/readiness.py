"""Whether a study can be served: its folder, and the database that it would use."""

import os
from collections.abc import Iterator

from stimuli.errors import InputError
from webexp.storage.database import Database
from webexp.storage.location import locate
from webexp.storage.opening import explained, refuse_an_older_copy, refuse_another_currency, verify
from webexp.study.folder import Study
from webexp.study.preflight import Finding, cost, hourly_pay, way_back

# Hosts that wipe the disk at each restart, by a variable that they set.
FORGETFUL_HOSTS = {"DYNO": "Heroku", "K_SERVICE": "Cloud Run"}


def require_lasting_disk(database: Database) -> None:
    for variable, host in FORGETFUL_HOSTS.items():
        if database.is_sqlite and variable in os.environ:
            raise InputError(
                f"{host} wipes its disk at each restart ({variable} is set), so SQLite would lose data. "
                "Add a PostgreSQL database and set DATABASE_URL."
            )


def _database(study: Study) -> Finding:
    with explained(locate(study.folder)) as database:
        require_lasting_disk(database)
        if not verify(study.folder, database):
            return Finding("ok", f"Database: {database} will be set up at the first start.")
        refuse_an_older_copy(study.folder, database)
        with database.snapshot() as connection:
            refuse_another_currency(connection, study)
    return Finding("ok", f"Database: {database} belongs to this study.")


def findings(study: Study) -> Iterator[Finding]:
    design = study.design
    yield Finding("ok", f"Settings and texts: {', '.join(one.name for one in design.conditions)}.")
    yield Finding("ok", f"Word list: {len(design.triplets)} triplets for {design.trials} trials.")
    for check in (_database, way_back, hourly_pay, cost):
        try:
            yield check(study)
        except InputError as error:
            yield Finding("problem", str(error))
    if not design.ethics.board:
        yield Finding("note", "The consent text names no ethics board: see [ethics] in study.toml.")
