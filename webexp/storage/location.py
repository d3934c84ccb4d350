"""Which database a study uses: the one in DATABASE_URL, or else a file in its folder."""

import os
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from stimuli.errors import InputError
from webexp.storage.database import Database

SQLITE_FILE = "study.db"
# Written when a study is first served. It is how a folder knows that an empty database is the wrong one.
MARKER_FILE = "database.id"
# In the study folder: the exports and reports that the dashboard has made.
DOWNLOADS = ".downloads"


def locate(folder: Path) -> Database:
    address = os.environ.get("DATABASE_URL")
    if not address:
        return Database.at(folder / SQLITE_FILE)
    cure = "Write it as postgresql://USER:PASSWORD@HOST/NAME, or unset it to use SQLite."
    try:
        url = make_url(address)
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            return Database.at(Path(str(url.database)))
        if url.get_backend_name() in ("postgres", "postgresql"):
            return Database(url.set(drivername="postgresql+psycopg"))
    except ImportError as error:
        raise InputError(
            "PostgreSQL needs a driver. Install intent-study with its [postgres] extra."
        ) from error
    except (ArgumentError, ValueError) as error:
        raise InputError(f"DATABASE_URL is not an address. {cure}") from error
    raise InputError(f"DATABASE_URL names no PostgreSQL database. {cure}")
