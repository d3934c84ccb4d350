"""Passes some requests on to another process. Werkzeug's proxy would lose a body that comes in chunks."""

from collections.abc import Iterable
from http.client import HTTPConnection, HTTPException
from string import punctuation
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.datastructures import EnvironHeaders
from werkzeug.exceptions import ServiceUnavailable
from werkzeug.http import is_hop_by_hop_header
from werkzeug.wsgi import FileWrapper

WAIT_S = 120
BLOCK_BYTES = 2**16


def relaying(app: WSGIApplication, section: str, address: tuple[str, int]) -> WSGIApplication:
    """`app`, but for the paths that begin with /`section`."""

    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"].split("/")[1:2] != [section]:
            return app(environ, start_response)
        connection = HTTPConnection(*address, timeout=WAIT_S, blocksize=BLOCK_BYTES)
        target = quote(environ["RAW_URI"], safe=punctuation, encoding="latin-1")
        has_body = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
        body = environ["wsgi.input"] if has_body else None
        try:
            connection.request(environ["REQUEST_METHOD"], target, body, _headers(environ))
            reply = connection.getresponse()
        except (OSError, HTTPException):
            connection.close()
            advice = "Go back in a moment. The page will show whether anything was changed."
            return ServiceUnavailable(advice)(environ, start_response)
        start_response(f"{reply.status} {reply.reason}", reply.getheaders())
        return FileWrapper(reply, BLOCK_BYTES)

    return route


def _headers(environ: WSGIEnvironment) -> dict[str, str]:
    # The other process trusts us, so it hears only what we made of the sender's claim to HTTPS.
    return {
        name: value
        for name, value in EnvironHeaders(environ)
        if not is_hop_by_hop_header(name) and not name.startswith(("X-Forwarded-", "Expect"))
    } | {"X-Forwarded-Proto": environ["wsgi.url_scheme"], "Connection": "close"}
