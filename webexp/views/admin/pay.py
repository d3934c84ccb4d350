"""Pay: one batch of bonuses at a time, a part at a time. Looking opens nothing."""

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from stimuli.errors import InputError
from webexp.decisions import batches
from webexp.decisions.bonus_list import format_list
from webexp.monitoring.open_batches import next_part
from webexp.monitoring.recent import recent
from webexp.storage.ledger import Kind
from webexp.study.money import display
from webexp.views import database, records
from webexp.views.admin.replies import counted, say

blueprint = Blueprint("pay", __name__)


@blueprint.get("/pay")
def page() -> str:
    with database().snapshot() as connection:
        part = next_part(connection)
        return render_template(
            "admin/pay.html",
            part=part,
            text=part and format_list(part.lines, _currency()),
            part_lines=batches.PART_LINES,
            # Adding up thousands of accounts would slow every part of a large batch but its last.
            debts=None if part and part.waiting.people > len(part.lines) else batches.debts(connection),
            decisions=recent(connection, Kind.PAYMENT, Kind.CANCELLATION, Kind.CORRECTION),
        )


@blueprint.get("/bonuses.txt")
def download() -> Response:
    if not g.situation.open_batches:
        raise InputError("No batch is open. Open one under Pay.")
    batch = database().read(batches.batch, g.situation.open_batches[0])
    if database().read(batches.lost_lines, batch.key) or database().read(batches.mix_up, batch):
        raise InputError("This batch cannot be printed. Pay says why.")
    response = Response(format_list(batch.having(batches.OPEN), _currency()), mimetype="text/plain")
    response.headers.set("Content-Disposition", "attachment", filename=f"batch-{batch.number}.txt")
    return response


@blueprint.post("/pay/open")
def open_batch() -> ResponseReturnValue:
    batch = records().decide(batches.open_batch)
    if batch is None:
        return say("No batch was opened, because there is nobody to list.", kind="problem")
    if batch.number in g.situation.open_batches:
        return say(f"Batch {batch.number} was open already. Do not paste what you have paid.", kind="problem")
    return redirect(url_for(".page"), 303)


@blueprint.post("/pay/<int:number>/paid")
def mark_paid(number: int) -> ResponseReturnValue:
    people = request.form["people"].split() if "people" in request.form else None
    return _report(records().decide(batches.mark_paid, number, people), "Recorded as paid")


@blueprint.post("/pay/<int:number>/cancel")
def cancel(number: int) -> ResponseReturnValue:
    return _report(records().decide(batches.cancel, number), "Cancelled, and still owed")


@blueprint.post("/pay/apart")
def paid_apart() -> ResponseReturnValue:
    """For someone whom no batch can list."""
    participant, _, cents = request.form.get("line", "").partition(" ")
    settled = records().decide(batches.mark_paid_apart, participant, int(cents) if cents.isdecimal() else 0)
    return _report(settled, "Recorded as paid")


def _report(settled: batches.Settled, verb: str) -> ResponseReturnValue:
    if not settled.lines:
        return say("That was recorded already, and is not counted again.")
    total = display(sum(line.cents for line in settled.lines), _currency())
    return say(f"{verb}: {total} to {counted(len(settled.lines), 'person', 'people')}.")


def _currency() -> str:
    return g.situation.design.pay.currency
