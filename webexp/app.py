"""The Flask application."""

from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from pathlib import Path

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from markdown_it import MarkdownIt
from markupsafe import Markup
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from webexp.storage.database import Database
from webexp.storage.designs import current_design, study_row
from webexp.storage.location import locate
from webexp.storage.locks import mark_as_served
from webexp.study import money
from webexp.study.phrases.phrasebook import ENGLISH
from webexp.views import errors
from webexp.views.admin import shell
from webexp.views.participant import context, entry, pages, preview, quiz, scripts, stretch

MAX_REQUEST_BYTES = 256 * 1024

HEADERS = (
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
)
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "form-action 'self'; base-uri 'none'"
)
# Isolation makes browsers give their finest clock.
PAGE_HEADERS = (
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Embedder-Policy", "require-corp"),
)

_markdown = MarkdownIt("js-default").disable("image")


class AdminOnlySessions(SecureCookieSessionInterface):
    """Participants get no cookie."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if not request.path.startswith("/admin"):
            return None
        if not app.secret_key:
            _read_study(app)
        return super().open_session(app, request)

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def create_app(folder: str | Path, database: Database | None = None) -> Flask:
    """Serves a database that `open_database` has set up. Every setting comes from there."""
    app = Flask(__name__)
    if database is None:
        database = locate(Path(folder))
        mark_as_served(Path(folder))
    app.config.update(
        DATABASE=database,
        LAST_PHRASEBOOK=ENGLISH,
        FOLDER=Path(folder),
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        SESSION_COOKIE_PATH="/admin",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),  # of the cookie; a login ends sooner, on the server
        WTF_CSRF_CHECK_DEFAULT=False,  # participants have no session; the dashboard asks for the check
        WTF_CSRF_SSL_STRICT=False,  # it needs the referrer, which we never send
        WTF_CSRF_TIME_LIMIT=None,  # the session's lifetime bounds it
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.session_interface = AdminOnlySessions()
    shell.csrf.init_app(app)
    app.jinja_env.filters.update(markdown=markdown, money=money.display, cents=money.cents)
    app.jinja_env.globals.update(stretch_of=stretch.stretch_of, script_phrases=context.script_phrases)
    for views in (entry, pages, preview, quiz, scripts, shell, errors):
        app.register_blueprint(views.blueprint)
    app.after_request(protect)
    _read_study(app)
    return app


def _read_study(app: Flask) -> None:
    """The database may be away, and gunicorn stops every worker if one of them fails to start."""
    with suppress(DBAPIError, PoolTimeout), app.config["DATABASE"].snapshot() as connection:
        study = study_row(connection)
        app.config.update(
            LAST_PHRASEBOOK=current_design(connection).say,
            SECRET_KEY=study.secret_key,
            SESSION_COOKIE_NAME=f"admin-{study.id}",
        )


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    return Markup(_markdown.render(text))


def protect(response: Response) -> Response:
    headers = response.headers
    headers.extend(HEADERS)
    headers.setdefault("Cache-Control", "no-store")
    if response.mimetype == "text/html":
        # Some recruiters show a study in a frame.
        framing = "; frame-ancestors 'none'" if request.path.startswith("/admin") else ""
        headers.extend((*PAGE_HEADERS, ("Content-Security-Policy", POLICY + framing)))
    return response
