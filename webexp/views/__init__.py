"""Routes. They parse, call and present; the rules of the study are elsewhere."""

import time
from threading import Thread

from flask import current_app

from webexp.storage import ledger
from webexp.storage.database import Database


def database() -> Database:
    return current_app.config["DATABASE"]


def finish_erasure() -> None:
    ledger.update_copy(database(), current_app.config["FOLDER"])
    if not database().scrub():
        Thread(target=_scrub_later, args=(database(),), daemon=True).start()


def _scrub_later(database: Database) -> None:
    time.sleep(5)
    while not database.scrub():
        time.sleep(5)
