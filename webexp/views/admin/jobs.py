"""This server's shelf of jobs."""

import hmac
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from threading import Thread

from flask import current_app
from sqlalchemy.exc import SQLAlchemyError

from webexp.jobs import runner
from webexp.jobs.recipes import RECIPES
from webexp.jobs.shelf import Shelf, erasures
from webexp.storage import plans, private_questions
from webexp.storage.database import Database
from webexp.storage.location import DOWNLOADS
from webexp.views import database, records
from webexp.views.admin.replies import folder

TIDY_S = 60


def shelf() -> Shelf:
    place, tidier = _place(), current_app.extensions.get("tidier")
    if place.exists() and not (tidier and tidier.is_alive()):
        tidier = current_app.extensions["tidier"] = Thread(
            target=_tidy, args=(place, database()), daemon=True
        )
        tidier.start()
    return Shelf(place, database().read(erasures))


def start(
    name: str, prepare: Callable[[Path], object], subject: str = "", options: Sequence[str] = ()
) -> None:
    if any(command.is_an_export for command in RECIPES[name].commands):
        # The export would store these edits itself, and so clear the shelf under its own feet.
        records().decide(plans.store, folder())
        records().decide(private_questions.store, folder())
    runner.start(shelf(), name, records(), prepare, subject, options)


def _tidy(place: Path, database: Database) -> None:
    """Files also go when nobody looks: once they are old, or after an erasure on another host."""
    while True:
        time.sleep(TIDY_S)
        with suppress(OSError, SQLAlchemyError):
            if not place.exists() or not Shelf(place, database.read(erasures)).jobs():
                return


def _place() -> Path:
    if os.access(folder(), os.W_OK):
        return folder() / DOWNLOADS
    # Under a name that no other user of this host can foresee.
    name = hmac.new(current_app.config["SECRET_KEY"].encode(), b"downloads", "sha256").hexdigest()
    return Path(gettempdir()) / f"webexp-{name[:24]}"
