"""Routes. They parse, call and present; the rules of the study are elsewhere."""

import time
from contextlib import suppress
from threading import Thread

from flask import current_app
from sqlalchemy.exc import DBAPIError

from webexp.decisions.records import Records
from webexp.storage.database import Database
from webexp.storage.scrubbing import scrub


def database() -> Database:
    return current_app.config["DATABASE"]


def records() -> Records:
    return Records(current_app.config["FOLDER"], database(), _scrub_soon)


def _scrub_soon(database: Database) -> None:
    if not _has_scrubbed(database):
        Thread(target=_scrub_later, args=(database,), daemon=True).start()


def _scrub_later(database: Database) -> None:
    time.sleep(5)
    while not _has_scrubbed(database):
        time.sleep(5)


def _has_scrubbed(database: Database) -> bool:
    with suppress(DBAPIError):  # the erasure itself is on disk, and must not look failed
        return scrub(database)
    return False
