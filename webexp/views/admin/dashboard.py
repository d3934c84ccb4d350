"""The experimenter's dashboard."""

import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select

from stimuli.errors import InputError
from webexp.decisions import accounts, batches
from webexp.decisions import door as doors
from webexp.decisions.bonus_list import format_list
from webexp.monitoring import progress
from webexp.participation import enrolment
from webexp.participation.participant import find_person
from webexp.storage.designs import current_currency, current_design, load_design, study_row
from webexp.storage.schema import ledger, participants, trials
from webexp.views import database, records
from webexp.views.admin.login import require_login
from webexp.views.participant.entry import recruiter_of

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
blueprint.before_request(require_login)


@blueprint.app_template_filter()
def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


@blueprint.get("/", strict_slashes=False)
def dashboard() -> str:
    with database().snapshot() as connection:
        study = study_row(connection)
        design = load_design(connection, study.design)
        return render_template(
            "admin/dashboard.html",
            study=study,
            design=design,
            recruiter=recruiter_of(study),
            has_room=enrolment.has_room(study, enrolment.slots_taken(connection, study)),
            progress=progress.measure(connection, design),
        )


@blueprint.post("/door")
def door() -> ResponseReturnValue:
    records().decide(doors.close if request.form.get("closed") == "yes" else doors.reopen)
    return redirect(url_for(".dashboard"), 303)


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    name = request.form.get("condition")
    with database().snapshot() as connection:
        if not name or name not in [condition.name for condition in current_design(connection).conditions]:
            abort(400, "The study has no such condition. Reload the dashboard.")
    return redirect(url_for("run.page", token=database().write(enrolment.preview, name).row.token), 303)


# A POST, so that the ID stays out of addresses and logs.
@blueprint.post("/person")
def person() -> ResponseReturnValue:
    with database().snapshot() as connection:
        try:
            run = find_person(connection, request.form.get("id", ""), lock=False)
        except InputError as error:
            return render_template("admin/person.html", error=error), 404
        account = connection.execute(accounts.accounts().where(participants.c.id == run.row.id)).first()
        entries = connection.execute(select(ledger).filter_by(participant=run.row.id).order_by("at")).all()
        late = connection.scalar(
            select(func.count()).where(trials.c.participant == run.row.id, trials.c.timed_out)
        )
    return render_template(
        "admin/person.html", run=run, design=run.design, account=account, entries=entries, late=late
    )


@blueprint.get("/bonuses.txt")
def bonuses() -> Response:
    batch = records().decide(batches.open_batch)
    text = format_list(batch.having(batches.OPEN) if batch else [], database().read(current_currency))
    response = Response(text, mimetype="text/plain")
    name = f"bonuses-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.txt"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.get("/export.zip")
def export() -> ResponseReturnValue:
    with TemporaryDirectory() as scratch:
        archive = Path(scratch) / ("public-data.zip" if "public" in request.args else "data.zip")
        # A process of its own, at low priority, so that a large export keeps no participant waiting.
        command = ["nice", sys.executable, "-P", "-m", "webexp", "export", current_app.config["FOLDER"]]
        command += ["--out", archive, *["--public"] * ("public" in request.args)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            abort(409, done.stderr)
        # The open file outlives its folder.
        return send_file(archive.open("rb"), as_attachment=True, download_name=archive.name)
