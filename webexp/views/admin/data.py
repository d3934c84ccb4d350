"""Data: whatever a job makes, and the removal of the recruiter IDs."""

from datetime import UTC, datetime
from itertools import starmap
from pathlib import Path

from flask import Blueprint, g, redirect, render_template, request, send_file, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import BooleanField, SelectField

from stimuli.errors import InputError
from webexp.decisions import erasure, reconciliation, sessions
from webexp.jobs.recipes import RECIPES
from webexp.storage import designs, plans
from webexp.study.file_names import PLAN_FILE
from webexp.views import database, records
from webexp.views.admin import jobs
from webexp.views.admin.login import PasswordForm
from webexp.views.admin.replies import counted, form_for, say, takes_upload

blueprint = Blueprint("data", __name__, url_prefix="/data")

LIMIT_MB = 20


class SheetForm(FlaskForm):
    codes = FileField(
        "Your coding sheet, if you have filled one in",
        description=f"Up to {LIMIT_MB} MB. It is not kept here, so choose it each time. "
        "A new sheet takes over its codes.",
    )
    only_copy = BooleanField(
        "No public export or other archive of this study is or will be shared (--only-copy)"
    )
    design = SelectField(
        "Whom the report covers",
        description="Each edit in mid-study starts a further design. The archive holds everyone, and its "
        "results are always those of the latest task.",
        default="",
    )


@blueprint.route("", methods=["GET", "POST"])
@takes_upload(LIMIT_MB)
def page() -> ResponseReturnValue:
    name, sheet = request.form.get("do", ""), SheetForm()
    sheet.design.choices = _design_choices()
    backup = form_for("backup", PasswordForm)
    if name in RECIPES and (not RECIPES[name].needs_password or _is_confirmed(backup)):
        _start(name, sheet)
        return redirect(url_for(".page"), 303)
    made = [
        job
        for name, job in jobs.shelf().jobs().items()
        if name in RECIPES and (RECIPES[name].results or job.state == "running")
    ]
    return render_template(
        "admin/data.html",
        recipes=RECIPES,
        jobs=sorted(made, key=lambda job: -job.started_at),
        sheet=sheet,
        backup=backup,
        limit=LIMIT_MB,
        ids_gone=database().read(erasure.are_ids_gone),
    ), 422 if backup.errors else 200


def _design_choices() -> list[tuple[str, str]]:
    def choice(id: str, people: int, since: float) -> tuple[str, str]:
        first = f"{datetime.fromtimestamp(since, UTC):%d %b %Y}".lstrip("0")
        return id, f"Design {id}: {counted(people, 'participant')}, from {first}"

    return [("", "All who took the latest task"), *starmap(choice, database().read(designs.uptake))]


def _is_confirmed(form: PasswordForm) -> bool:
    if is_right := form.validate():
        database().write(sessions.confirm, session["token"])
    return is_right


def _start(name: str, sheet: SheetForm) -> None:
    recipe, plan = RECIPES[name], database().read(plans.stored)
    if recipe.is_a_look and not g.situation.study.closed:
        raise InputError("Close the study first.")
    if recipe.needs_plan and not plan:
        raise InputError("Write and publish an analysis plan first, under Set up.")

    def prepare(work: Path) -> None:
        if sheet.codes.data:
            # A table is known by its content, so the browser's name for it is not needed.
            sheet.codes.data.save(work / "codes.xlsx")
        if recipe.needs_plan:
            (work / PLAN_FILE).write_text(plan, "utf-8")

    if not sheet.design.validate(sheet):
        raise InputError("Nobody took that design. Choose one from the list.")
    options = {
        "--codes=codes.xlsx": sheet.codes.data,
        "--only-copy": sheet.only_copy.data,
        f"--design={sheet.design.data}": sheet.design.data,
    }
    jobs.start(name, prepare, options=[option for option, is_chosen in options.items() if is_chosen])


@blueprint.get("/files/<name>/<file>")
def download(name: str, file: str) -> ResponseReturnValue:
    job = jobs.shelf().jobs().get(name)
    if job is None or file not in job.files:
        return say("That file is no longer here. Make it again.", url_for(".page"), "problem")
    if RECIPES[name].needs_password and not sessions.is_confirmed(g.login):
        return say("That needs the password again. Make a new backup below.", url_for(".page"), "problem")
    response = send_file(job.place / file, as_attachment=True, conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    for job in jobs.shelf().jobs().values():
        if job.place.name == request.form.get("job"):
            job.remove()
    return say("It is gone from the server.")


@blueprint.route("/remove-ids", methods=["GET", "POST"])
def remove_ids() -> ResponseReturnValue:
    if database().read(erasure.are_ids_gone):
        return say("The recruiter IDs were removed already.", url_for(".page"))
    form = PasswordForm()
    if form.validate_on_submit():
        removed = records().decide(erasure.remove_ids)
        return say(f"Removed {counted(removed, 'recruiter ID')}.", url_for(".page"))
    return render_template(
        "admin/remove_ids.html",
        form=form,
        obstacles=database().read(erasure.obstacles_to_removal),
        awaiting=list(database().read(reconciliation.statuses).values()).count(reconciliation.AWAITING),
        unreviewed=database().read(reconciliation.unreviewed),
    ), 422 if form.errors else 200
