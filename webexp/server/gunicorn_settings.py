"""gunicorn's settings for production."""

import gc
import logging
import os
import resource
import signal
from pathlib import Path
from typing import Any

from webexp.server import dashboard_worker

# With gevent, a slow or idle connection costs a little memory and never a thread.
worker_class = "gevent"
worker_connections = 10_000
backlog = 4096
keepalive = 30
timeout = 60
graceful_timeout = 5
control_socket_disable = True

# gunicorn's access log and its warnings would hold IP addresses and recruiter IDs.
accesslog = None
loglevel = "error"

BODY_WAIT_S = 30


on_reload = dashboard_worker.make_room
pre_fork = dashboard_worker.assign
post_request = dashboard_worker.drain


def on_starting(arbiter: Any) -> None:
    dashboard_worker.listen(arbiter)
    dashboard_worker.make_room(arbiter)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 10_240 if hard == resource.RLIM_INFINITY else min(10_240, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    logging.getLogger("gunicorn.error").addFilter(_without_queries)


def post_worker_init(worker: Any) -> None:
    dashboard_worker.connect(worker)
    # Or each full collection walks every loaded library, while everyone waits.
    gc.freeze()
    gc.set_threshold(20_000)
    # Ctrl-C reaches the arbiter too, which passes it on. Told twice, a worker ends in a traceback.
    signal.signal(signal.SIGINT, lambda *_: None)


def pre_request(_worker: Any, request: Any) -> None:
    request.unreader.sock.settimeout(BODY_WAIT_S)


def on_exit(_arbiter: Any) -> None:
    # Not at the top: gevent must patch each worker before the database's libraries load.
    from webexp.server.launch import FOLDER_VARIABLE, leave_whole

    leave_whole(Path(os.environ[FOLDER_VARIABLE]))


def _without_queries(record: logging.LogRecord) -> bool:
    record.msg, record.args = record.getMessage().partition("?")[0], None
    return True
