"""Serves where gunicorn cannot run, as on Windows: one process, enough for a pilot or a lab room."""

import logging
import mimetypes
import os
import signal
import socket
import sys
from collections.abc import Callable

from waitress import create_server

# Windows can watch 512 sockets at once.
CONNECTIONS = 500
THREADS = 16
MAX_BODY_BYTES = 25 * 2**20


def serve(app: Callable, listener: socket.socket) -> None:
    """Returns after a request to stop, once the answers in hand are stored."""
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it warns of every queue
    # Python takes these from Windows' registry, where other programs change them, and browsers then refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        channel_timeout=30,
        cleanup_interval=5,
        max_request_body_size=MAX_BODY_BYTES,
        trusted_proxy=os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1"),
        trusted_proxy_headers={"x-forwarded-proto"},
    )
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: sys.exit())
    server.run()
