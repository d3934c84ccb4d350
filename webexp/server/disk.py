"""Keeps SQLite off disks that a host wipes at each restart."""

import os
from pathlib import Path

from stimuli.errors import InputError
from webexp.storage.database import Database

# By a variable that each host sets.
WITHOUT_VOLUMES = {"DYNO": "Heroku", "K_SERVICE": "Cloud Run"}
WITH_VOLUMES = {"RENDER": "Render", "FLY_APP_NAME": "Fly.io", "RAILWAY_PROJECT_ID": "Railway"}


def require_lasting_disk(database: Database) -> None:
    if not database.is_sqlite:
        return
    for variable, host in (WITHOUT_VOLUMES | WITH_VOLUMES).items():
        offers_volumes = variable in WITH_VOLUMES
        if variable in os.environ and not (offers_volumes and _is_on_a_volume(Path(str(database)))):
            cure = "Put the study folder on a persistent volume, or add" if offers_volumes else "Add"
            raise InputError(
                f"{host} wipes its disk at each restart ({variable} is set), so SQLite would lose data. "
                f"{cure} a PostgreSQL database and set DATABASE_URL."
            )


def _is_on_a_volume(file: Path) -> bool:
    mount = next(folder for folder in file.resolve().parents if os.path.ismount(folder))
    return str(mount) not in ("/", "/tmp")
