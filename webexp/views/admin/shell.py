"""What holds for every page of the dashboard: the login, the frame, and what happens when something fails."""

from contextlib import suppress
from datetime import UTC, datetime

from flask import Blueprint, current_app, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, CSRFProtect, validate_csrf
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge
from wtforms import ValidationError

from stimuli.errors import InputError
from webexp.decisions import sessions
from webexp.monitoring.situation import situation
from webexp.study import money
from webexp.views import database
from webexp.views.admin import data, login, pay, review, watch
from webexp.views.admin.people import listing
from webexp.views.admin.replies import MB, counted, origin, say
from webexp.views.admin.setup import overview

PAGES = {
    "setup": "Set up",
    "watch": "Watch",
    "people": "People",
    "review": "Review",
    "pay": "Pay",
    "data": "Data",
}
# Room for a form's other fields, beside a file at its limit.
FORM_BYTES = 10_000

csrf = CSRFProtect()
blueprint = Blueprint("admin", __name__, url_prefix="/admin")
for page in (login, overview, watch, listing, review, pay, data):
    blueprint.register_blueprint(page.blueprint)
blueprint.add_app_template_filter(counted)
blueprint.add_app_template_filter(money.nearest)


@blueprint.before_request
def guard() -> ResponseReturnValue | None:
    with database().snapshot() as connection:
        g.login = sessions.find(connection, session.get("token", ""))
        if g.login:
            g.situation = situation(connection)
    if "admin.setup" in request.blueprints:
        # Its forms are long, and are kept even if the session has ended.
        request.max_content_length = MB
    if not g.login and request.blueprint != "admin.login":
        return _to_login()
    if limit := getattr(current_app.view_functions[str(request.endpoint)], "max_bytes", None):
        request.max_content_length = limit + FORM_BYTES
    csrf.protect()
    return None


def _to_login() -> ResponseReturnValue:
    if "X-Refresh" in request.headers:
        return "", 401
    if _typing():
        return _trouble("That was not saved", "Your session had ended.", 403)
    if request.method == "POST":
        session["onward"] = origin()
        return say(
            "Your session had ended, so that was not done. Log in, and do it again.",
            url_for("admin.login.page"),
            "problem",
        )
    session["onward"] = request.full_path.rstrip("?")[:1000]
    return redirect(url_for("admin.login.page"), 303)


@blueprint.context_processor
def _frame() -> dict[str, object]:
    return {"situation": g.get("situation"), "pages": PAGES}


@blueprint.app_template_filter()
def moment(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds, UTC)
    return f"{when.day} {when:%b %Y, %H:%M} UTC"


@blueprint.get("/<path:_rest>")
def nowhere(_rest: str) -> ResponseReturnValue:
    raise NotFound("The dashboard has no such page. Choose one above.")


@blueprint.errorhandler(InputError)
def refused(error: InputError) -> ResponseReturnValue:
    if _typing():
        return _trouble("That was not saved", str(error), 409)
    if request.method == "POST":
        return say(f"That was not done. {error}", kind="problem")
    return _trouble("This cannot be shown", str(error), 409)


@blueprint.errorhandler(CSRFError)
def expired_form(_error: CSRFError) -> ResponseReturnValue:
    return _trouble("That was not done", "The form had expired. Go back, and send it again.", 400)


@blueprint.errorhandler(RequestEntityTooLarge)
def too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    limit = request.max_content_length or 0
    size = f"{limit // MB} MB" if limit >= MB else f"{limit // 1024} kB"
    return _trouble("That was not done", f"What you sent is larger than the limit of {size}.", 413)


@blueprint.errorhandler(HTTPException)
def failed(error: HTTPException) -> ResponseReturnValue:
    return _trouble(error.name, error.description or "", error.code or 500)


@blueprint.errorhandler(OSError)
@blueprint.errorhandler(DBAPIError)
@blueprint.errorhandler(PoolTimeout)
def unavailable(error: Exception) -> ResponseReturnValue:
    # Only the first line: PostgreSQL's details can quote a recruiter ID.
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    current_app.logger.error("The dashboard could not read or write: %s", cause)
    advice = "Go back in a moment. The page will show whether anything was changed."
    detail = f"The server says: {cause}. " if g.get("login") else ""
    return _trouble("The server cannot reach its data", detail + advice, 503)


def _trouble(heading: str, advice: str, status: int) -> ResponseReturnValue:
    return render_template(
        "admin/trouble.html", heading=heading, advice=advice, onward=origin(), typing=_typing()
    ), status


def _typing() -> list[tuple[str, str]]:
    """What an editor under Set up sent, so that it can be sent again. Never what another site sent."""
    with suppress(ValidationError, RequestEntityTooLarge):
        if "opened_with" in request.form:
            validate_csrf(request.form.get("csrf_token"))
            return list(request.form.items(multi=True))
    return []
