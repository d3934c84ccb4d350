"""What people see when a request cannot be served."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, Flask, before_render_template, current_app, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from webexp.participation.participant import UnknownRun, find_run
from webexp.storage.designs import current_design
from webexp.study.phrases.phrasebook import ENGLISH, Phrasebook
from webexp.views import database

blueprint = Blueprint("errors", __name__)

PHRASES = {400: "garbled", 404: "not_found", 405: "not_found", 413: "too_long", 503: "unavailable"}


@blueprint.app_errorhandler(UnknownRun)
def unknown_run(_problem: UnknownRun) -> ResponseReturnValue:
    return _reply(404)


@blueprint.app_errorhandler(HTTPException)
def refused(problem: HTTPException) -> ResponseReturnValue:
    return _reply(problem.code or 500)


def garbled_body(_problem: Exception) -> ResponseReturnValue:
    return _reply(400)


with suppress(ImportError):  # Windows has no gunicorn
    from gunicorn.http.errors import ParseException

    blueprint.app_errorhandler(ParseException)(garbled_body)


@blueprint.app_errorhandler(DBAPIError)
@blueprint.app_errorhandler(PoolTimeout)
def unavailable(problem: Exception) -> ResponseReturnValue:
    # Only the first line: PostgreSQL's details can quote a recruiter ID.
    cause = str(getattr(problem, "orig", problem)).partition("\n")[0]
    current_app.logger.error("The database refused a request: %s", cause)
    response = current_app.make_response(_reply(503))
    response.headers["Retry-After"] = "3"
    if request.method == "GET":
        response.headers["Refresh"] = "3"
    return response


@before_render_template.connect
def remember_language(app: Flask, context: dict[str, Any], **_details: object) -> None:
    """For the time when the database cannot be asked."""
    if say := getattr(context.get("design"), "say", None):
        app.config["LAST_PHRASEBOOK"] = say


def _reply(status: int) -> ResponseReturnValue:
    is_json = request.blueprint == "quiz"
    say = ENGLISH if is_json or request.path.startswith("/admin") else _phrasebook(status)
    key = f"errors.{PHRASES.get(status, 'failed')}"
    limit = (request.max_content_length or 0) // 1024
    heading, advice = say(key), say(f"{key}_advice", limit=limit)
    if is_json:
        return {"error": f"{heading}. {advice}"}, status
    return render_template("error.html", say=say, heading=heading, advice=advice), status


def _phrasebook(status: int) -> Phrasebook:
    if status < 500:
        with suppress(DBAPIError, PoolTimeout), database().snapshot() as connection:
            with suppress(UnknownRun):
                return find_run(connection, (request.view_args or {}).get("token", ""), lock=False).design.say
            return current_design(connection).say
    return current_app.config["LAST_PHRASEBOOK"]
