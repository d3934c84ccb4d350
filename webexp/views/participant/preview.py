"""The consent page of a preview, whose run exists already. The other pages are the usual ones."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webexp.views.participant.context import consent_page, run_context

blueprint = Blueprint("preview", __name__, url_prefix="/p/<token>")


@blueprint.route("/consent", methods=["GET", "POST"])
def consent(token: str) -> ResponseReturnValue:
    context = run_context(token)
    if not context["preview"]:
        abort(404)
    if request.method != "POST":
        return consent_page(action=url_for(".consent", token=token), design=context["design"], preview=True)
    if request.form.get("agree") != "yes":
        return render_template("declined.html", **context | {"token": None})
    return redirect(url_for("run.page", token=token), 303)
