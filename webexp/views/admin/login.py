"""Who may see /admin."""

from hashlib import sha256

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf, validate_csrf
from werkzeug.exceptions import BadRequest
from werkzeug.security import check_password_hash
from wtforms import ValidationError

from webexp.decisions import password
from webexp.storage.designs import study_row
from webexp.views import database

blueprint = Blueprint("login", __name__, url_prefix="/admin")
blueprint.add_app_template_global(generate_csrf, "csrf_token")


def require_login() -> ResponseReturnValue | None:
    with database().snapshot() as connection:
        if session.get("key") != _key(study_row(connection).password_hash):
            return redirect(url_for("login.form"), 303)
    check_csrf()
    return None


@blueprint.before_request
def check_csrf() -> None:
    if request.method == "POST":
        try:
            token = request.form.get("csrf_token", "")
            validate_csrf(token if token.isascii() else "")
        except ValidationError as error:
            raise BadRequest("This form has expired. Go back, reload the page and try again.") from error


@blueprint.get("/login")
def form() -> str:
    return render_template("admin/login.html")


@blueprint.post("/login")
def log_in() -> ResponseReturnValue:
    password_hash = database().write(password.begin_attempt)
    if password_hash is None:
        return render_template("admin/login.html", error="Too many attempts. Wait a minute."), 429
    if not check_password_hash(password_hash, request.form.get("password", "").strip()):
        return render_template("admin/login.html", error="That is not the password."), 403
    database().write(password.forget_attempts)
    session.clear()
    session["key"] = _key(password_hash)
    return redirect(url_for("admin.dashboard"), 303)


@blueprint.post("/logout")
def log_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for(".form"), 303)


def _key(password_hash: str) -> str:
    """Ties a session to the password, so that a reset logs everyone out."""
    return sha256(password_hash.encode()).hexdigest()
