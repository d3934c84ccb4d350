"""A study on a database that is thrown away."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from sqlalchemy import event

from stimuli.support.scratch import scratch_folder
from webexp.storage.database import Database
from webexp.storage.location import SQLITE_FILE
from webexp.storage.opening import publish, set_up
from webexp.study.folder import Study


@contextmanager
def scratch_database(study: Study) -> Iterator[tuple[Path, Database]]:
    """With its folder. It has no cap."""
    uncapped = study.settings.recruitment.model_copy(update={"cap": None})
    study = replace(study, settings=study.settings.model_copy(update={"recruitment": uncapped}))
    with scratch_folder() as folder, Database.at(folder / SQLITE_FILE) as database:
        # Nothing here has to survive a power cut.
        event.listen(database.engine, "connect", lambda raw, _: raw.execute("PRAGMA synchronous=OFF"))
        set_up(study, database)
        database.write(publish, study)
        yield folder, database
