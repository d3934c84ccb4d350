"""One of gunicorn's workers serves only the dashboard, so that its work keeps no answer waiting."""

import socket
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.sock import TCPSocket

HOST = "127.0.0.1"


class _OnFirstRequest:
    """Loads the application only then, so that after a restart participants get the processor first."""

    def __init__(self, application: Any) -> None:
        self._application = application

    def wsgi(self) -> WSGIApplication:
        return lambda environ, start_response: self._application.wsgi()(environ, start_response)


def listen(arbiter: Any) -> None:
    listener = socket.create_server((HOST, 0))
    arbiter.dashboard = TCPSocket(listener.getsockname(), arbiter.cfg, arbiter.log, fd=listener.detach())


def make_room(arbiter: Any) -> None:
    """At the start, and when a hang-up replaces every worker."""
    arbiter.num_workers += 1
    for worker in arbiter.WORKERS.values():
        worker.is_dashboard = False


def assign(arbiter: Any, worker: Any) -> None:
    """Before each fork, so a dashboard that has died is replaced."""
    worker.dashboard_address = arbiter.dashboard.getsockname()
    worker.is_dashboard = not any(other.is_dashboard for other in arbiter.WORKERS.values())
    if worker.is_dashboard:
        worker.sockets, worker.app = [arbiter.dashboard], _OnFirstRequest(worker.app)


def connect(worker: Any) -> None:
    # Not at the top: gevent must patch each worker first.
    from webexp.server.relay import relaying

    if worker.is_dashboard:
        worker.cfg.set("forwarded_allow_ips", HOST)
    else:
        worker.wsgi = relaying(worker.wsgi, "admin", worker.dashboard_address)


def drain(worker: Any, request: Any) -> None:
    """The relay reads our reply only once it has sent everything, also an upload that we refused."""
    while worker.is_dashboard and request.body.read(2**16):
        pass
