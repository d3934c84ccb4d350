"""The server's shelf of jobs."""

import hmac
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import gettempdir

from flask import current_app

from webexp.jobs import runner
from webexp.jobs.shelf import Shelf, erasures
from webexp.storage.location import DOWNLOADS
from webexp.views import database, records
from webexp.views.admin.replies import folder


def shelf() -> Shelf:
    return Shelf(_place(), database().read(erasures))


def start(name: str, prepare: Callable[[Path], object]) -> None:
    runner.start(shelf(), name, records(), prepare)


def _place() -> Path:
    if os.access(folder(), os.W_OK):
        return folder() / DOWNLOADS
    # Under a name that no other user of this host can foresee.
    name = hmac.new(current_app.config["SECRET_KEY"].encode(), b"downloads", "sha256").hexdigest()
    return Path(gettempdir()) / f"webexp-{name[:24]}"
