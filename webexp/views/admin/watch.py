"""Watch: how far the study is, and what to do next."""

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from webexp.decisions import door
from webexp.monitoring import progress
from webexp.monitoring.arrivals import arrivals
from webexp.monitoring.situation import next_step
from webexp.monitoring.wages import wages
from webexp.server.plan_file import may_exclude, planned_sample
from webexp.storage import plans
from webexp.views import database, records
from webexp.views.admin.replies import say

blueprint = Blueprint("watch", __name__)


@blueprint.get("/", strict_slashes=False)
def page() -> str:
    with database().snapshot() as connection:
        figures = progress.measure(connection, g.situation.design)
        plan = plans.stored(connection)
        planned = planned_sample(plan, g.situation.design)
        median_s, rates = wages(connection)
        return render_template(
            "admin/watch.html",
            progress=figures,
            arrivals=arrivals(connection),
            planned=planned,
            plan_excludes=may_exclude(plan),
            median_s=median_s,
            wages=rates,
            next_step=next_step(connection, g.situation, figures, planned),
        )


@blueprint.post("/door")
def set_door() -> ResponseReturnValue:
    closed = request.form.get("closed") == "yes"
    records().decide(door.close if closed else door.reopen)
    return say("The study is closed. People inside can finish." if closed else "The study is open.")
