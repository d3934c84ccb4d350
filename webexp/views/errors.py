"""What people see when a request cannot be served."""

from contextlib import suppress

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from webexp.participation.participant import UnknownRun

blueprint = Blueprint("errors", __name__)

NOT_FOUND = (
    "We cannot find this page",
    "Check that the whole address was copied, or open the study again from the link you were given.",
)


@blueprint.app_errorhandler(UnknownRun)
def unknown_run(_problem: UnknownRun) -> ResponseReturnValue:
    return _reply(404, *NOT_FOUND)


@blueprint.app_errorhandler(HTTPException)
def refused(problem: HTTPException) -> ResponseReturnValue:
    if problem.code in (404, 405):
        return _reply(problem.code, *NOT_FOUND)
    if problem.code == 413:
        limit = current_app.config["MAX_CONTENT_LENGTH"] // 1024
        return _reply(413, "That is too long", f"The limit is {limit} kB. Reload this page, and shorten it.")
    return _reply(problem.code or 500, problem.name, problem.description or "")


def garbled_body(_problem: Exception) -> ResponseReturnValue:
    return _reply(400, "The request was garbled", "Go back and try again.")


with suppress(ImportError):  # Windows has no gunicorn
    from gunicorn.http.errors import ParseException

    blueprint.app_errorhandler(ParseException)(garbled_body)


@blueprint.app_errorhandler(DBAPIError)
@blueprint.app_errorhandler(PoolTimeout)
def unavailable(problem: Exception) -> ResponseReturnValue:
    # Only the first line: PostgreSQL's details can quote a recruiter ID.
    cause = str(getattr(problem, "orig", problem)).partition("\n")[0]
    current_app.logger.error("The database refused a request: %s", cause)
    response = current_app.make_response(
        _reply(
            503, "Reconnecting…", "Your earlier answers are safe. Please wait a moment, or reload this page."
        )
    )
    response.headers["Retry-After"] = "3"
    if request.method == "GET":
        response.headers["Refresh"] = "3"
    return response


def _reply(status: int, heading: str, advice: str) -> ResponseReturnValue:
    if request.blueprint == "quiz":
        return {"error": f"{heading}. {advice}"}, status
    return render_template("error.html", heading=heading, advice=advice), status
