"""Logging in and out, setting the password, and giving it again."""

import hmac
from datetime import timedelta

from flask import Blueprint, current_app, flash, g, redirect, render_template, request, session, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from werkzeug.security import generate_password_hash
from wtforms import Field, PasswordField, ValidationError
from wtforms.validators import DataRequired, EqualTo, Length

from webexp.decisions import password, sessions
from webexp.storage.designs import study_row
from webexp.views import database, records
from webexp.views.admin.guessing import Line
from webexp.views.admin.replies import own_page, trimmed

blueprint = Blueprint("login", __name__)

KNOWN_FOR = timedelta(days=365)


@blueprint.record_once
def _form_lines(state: BlueprintSetupState) -> None:
    state.app.extensions["password_lines"] = {"known": Line(), "strange": Line()}


class PasswordForm(FlaskForm):
    password = PasswordField(
        "Password", [DataRequired()], [trimmed], render_kw={"autocomplete": "current-password"}
    )

    def validate_password(self, field: Field) -> None:
        with database().snapshot() as connection:
            password_hash = study_row(connection).password_hash
        is_known = g.get("login") or request.cookies.get(_known_cookie()) == _known_mark(password_hash)
        line = current_app.extensions["password_lines"]["known" if is_known else "strange"]
        if not line.is_right(password_hash, field.data):
            raise ValidationError("That is not the password.")
        self.checked_hash = password_hash


class NewPasswordForm(FlaskForm):
    password = PasswordField(
        "New password",
        [DataRequired(), Length(password.MIN_LENGTH, message="Use at least %(min)d characters.")],
        [trimmed],
        description=f"At least {password.MIN_LENGTH} characters. Four unrelated words make a good one.",
        render_kw={"autocomplete": "new-password"},
    )
    again = PasswordField(
        "The same again",
        [DataRequired(), EqualTo("password", "The two differ. Type both again.")],
        [trimmed],
        render_kw={"autocomplete": "new-password"},
    )


@blueprint.route("/login", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form, onward = PasswordForm(), own_page(session.get("onward"))
    if form.validate_on_submit():
        return _enter(form.checked_hash, onward)
    if g.login and not form.errors:
        return redirect(onward, 303)
    return render_template("admin/login.html", form=form), 403 if form.errors else 200


@blueprint.route("/welcome/<token>", methods=["GET", "POST"])
def welcome(token: str) -> ResponseReturnValue:
    with database().snapshot() as connection:
        is_good = password.is_invited(study_row(connection), token)
    if not is_good:
        flash("That address was used already, or a newer one replaced it. Nothing was changed.", "problem")
        return redirect(url_for(".page"), 303)
    form = NewPasswordForm()
    if not form.validate_on_submit():
        return render_template("admin/welcome.html", form=form), 422 if form.errors else 200
    password_hash = generate_password_hash(form.password.data)
    records().decide(password.accept_invitation, token, password_hash)
    flash("Your password is set.", "done")
    return _enter(password_hash, url_for("admin.setup.page"))


@blueprint.post("/logout")
def log_out() -> ResponseReturnValue:
    database().write(sessions.end, session.pop("token", ""))
    flash("You are logged out.", "done")
    return redirect(url_for(".page"), 303)


def _enter(password_hash: str, onward: str) -> ResponseReturnValue:
    # The forms' token stays, so that pages left open in other tabs still work.
    session.pop("onward", None)
    session["token"] = database().write(password.log_in, password_hash, session.get("token", ""))
    response = redirect(onward, 303)
    response.set_cookie(
        _known_cookie(),
        _known_mark(password_hash),
        max_age=KNOWN_FOR,
        path=url_for(".page"),
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


def _known_cookie() -> str:
    return current_app.config["SESSION_COOKIE_NAME"] + "-known"


def _known_mark(password_hash: str) -> str:
    """It opens nothing, and only chooses the line. A new password voids it."""
    return hmac.new(current_app.config["SECRET_KEY"].encode(), password_hash.encode(), "sha256").hexdigest()
