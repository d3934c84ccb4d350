"""One person: what they did, what they are owed, and what was decided about them."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from stimuli.errors import InputError
from webexp.decisions import accounts, erasure, exclusions
from webexp.decisions.history import history
from webexp.decisions.once import once
from webexp.export.refusals import exported_exclusions, what_is_shared
from webexp.monitoring.people import search, summary, tallies
from webexp.participation.participant import Run, find_person
from webexp.participation.quality import FLAGS
from webexp.server.plan_file import may_exclude
from webexp.storage import plans
from webexp.storage.ledger import Kind
from webexp.study import money
from webexp.views import database, records
from webexp.views.admin.login import PasswordForm
from webexp.views.admin.people.forms import CorrectionForm, ExclusionForm
from webexp.views.admin.replies import errors_at, form_for, say

blueprint = Blueprint("person", __name__)


@blueprint.route("/people/<pseudonym>", methods=["GET", "POST"])
def page(pseudonym: str) -> ResponseReturnValue:
    run = _find(pseudonym)
    correction = form_for("correct", CorrectionForm)
    exclusion = form_for("exclude", ExclusionForm)
    password = form_for("erase", PasswordForm)
    match request.form.get("do"):
        case "correct" if correction.validate():
            with errors_at(correction.amount):
                return _correct(run, correction)
        case "exclude" if exclusion.validate():
            with errors_at(exclusion.reason):
                exclude = once(Kind.EXCLUSION, [pseudonym], exclusion.seen.data, exclusions.exclude)
                records().decide(exclude, [pseudonym], exclusion.reason.data, exclusion.note.data)
                shared = database().read(what_is_shared, [pseudonym], exclusion.reason.data)
                return say(f"Excluded. Their pay is untouched. {shared}")
        case "erase" if password.validate():
            is_new = records().decide(erasure.erase, pseudonym)
            return say(
                f"Their answers {'are' if is_new else 'were already'} erased. "
                "The files under Data are deleted too. Replace any earlier exports and backups."
            )
        case "preview":
            records().decide(exclusions.mark_as_preview, pseudonym)
            return say("This run is now a preview. It takes no slot, and is neither analysed nor paid.")
    correction.catch_up()
    exclusion.catch_up()
    with database().snapshot() as connection:
        return render_template(
            "admin/person.html",
            run=run,
            summary=summary(connection, pseudonym),
            other_runs=[one for one in search(connection, run.row.id_key or "") if one != pseudonym],
            flags=FLAGS,
            exported=exported_exclusions(connection, [pseudonym])[pseudonym],
            plan_excludes=may_exclude(plans.stored(connection)),
            account=accounts.account(connection, pseudonym),
            tallies=tallies(connection, pseudonym),
            decisions=history(connection, pseudonym),
            correction=correction,
            exclusion=exclusion,
            password=password,
        ), 422 if request.method == "POST" else 200


def _find(pseudonym: str) -> Run:
    try:
        run = database().read(find_person, pseudonym, lock=False)
    except InputError:
        run = None
    return run if run and run.row.id == pseudonym else abort(404, "Nobody has that pseudonym.")


def _correct(run: Run, form: CorrectionForm) -> ResponseReturnValue:
    currency = run.design.pay.currency
    amount = money.parse(form.amount.data, currency)
    correct = once(Kind.CORRECTION, [run.row.id], form.seen.data, accounts.correct)
    try:
        records().decide(correct, run.row.id, amount, form.why.data, confirmed=form.confirmed.data)
    except accounts.Outsized:
        form.confirmed.errors = ["Tick this if you do, and send it again."]
        raise
    total = database().read(accounts.account, run.row.id).corrected
    in_all = f" With the earlier ones, their corrections come to {money.display(total, currency)}."
    return say(f"Their bonus is changed by {money.display(amount, currency)}.{in_all * (total != amount)}")
