"""Starts a server on a study, and tidies up after it."""

import os
import socket
import sys
import time
from errno import EADDRINUSE
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from stimuli.errors import InputError
from webexp.storage.location import locate

FOLDER_VARIABLE = "WEBEXP_FOLDER"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # The workers of a killed server hold the port for a moment longer.
    deadline = time.monotonic() + 3
    while True:
        try:
            listener = socket.create_server((host, port), family=family, backlog=4096)
        except OSError as error:
            if error.errno != EADDRINUSE or time.monotonic() > deadline:
                cause = str(error.strerror).partition(" (")[0]
                raise InputError(
                    f"Cannot listen on {host}:{port}: {cause}. Try another --port or --host."
                ) from error
            time.sleep(0.1)
        else:
            # Or each reply waits 40 ms for an acknowledgement of its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener


def has_gunicorn() -> bool:
    try:
        import_module("gunicorn.util")  # it needs Unix
    except ImportError:
        return False
    return True


def become_gunicorn(folder: Path, listener: socket.socket, workers: int) -> NoReturn:
    listener.set_inheritable(True)
    command = [
        sys.executable,
        "-P",  # a study's own files must not shadow a module
        *("-m", "gunicorn", "--config", "python:webexp.server.gunicorn_settings"),
        *("--bind", f"fd://{listener.fileno()}", "--workers", str(workers)),
        f"webexp.app:create_app({str(folder.absolute())!r})",
    ]
    os.execve(sys.executable, command, os.environ | {FOLDER_VARIABLE: str(folder.absolute())})


def leave_whole(folder: Path) -> None:
    """After the last request, so that a copy of study.db alone holds everything."""
    with locate(folder) as database:
        if database.file and database.file.exists():
            database.checkpoint()
