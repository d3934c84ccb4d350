"""The list of people: search, filter, and exclude many at once."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webexp.decisions import exclusions
from webexp.decisions.history import describe
from webexp.decisions.once import once
from webexp.decisions.undo import undo as undo_decision
from webexp.export.refusals import exported_exclusions, what_is_shared
from webexp.monitoring import people
from webexp.monitoring.recent import recent
from webexp.participation.quality import FLAGS
from webexp.storage.ledger import Kind
from webexp.views import database, records
from webexp.views.admin.people import person
from webexp.views.admin.people.forms import ExclusionForm
from webexp.views.admin.replies import counted, errors_at, say

blueprint = Blueprint("people", __name__)
blueprint.register_blueprint(person.blueprint)

PSEUDONYM = re.compile(r"p[0-9a-f]{12}")


@blueprint.route("/people", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form, ticked = ExclusionForm(), request.form.getlist("person")[: people.MOST_FOUND]
    if form.validate_on_submit() and ticked:
        with errors_at(form.reason):
            exclude = once(Kind.EXCLUSION, ticked, form.seen.data, exclusions.exclude)
            records().decide(exclude, ticked, form.reason.data, form.note.data)
            whom = counted(len(ticked), "person", "people")
            shared = database().read(what_is_shared, set(ticked), form.reason.data)
            return say(f"Excluded {whom}. Their pay is untouched. {shared}")
    if form.is_submitted() and not ticked:
        form.form_errors.append("Tick the people first.")
    form.catch_up()
    state, flag = request.args.get("state", ""), request.args.get("flag", "")
    only = PSEUDONYM.findall(request.args.get("only", ""))[: people.MOST_FOUND]
    filters = {"state": state if state in people.STATES else "", "flag": flag, "only": "-".join(only)}
    with database().snapshot() as connection:
        found = people.listing(connection, request.args.get("page", 1, int), filters["state"], flag, only)
        exported = exported_exclusions(connection, [row.id for row in found.rows])
        decisions = recent(connection, Kind.EXCLUSION, Kind.PREVIEW)
    return render_template(
        "admin/people.html",
        found=found,
        exported=exported,
        filters={name: value for name, value in filters.items() if value},
        states=people.STATES,
        flags=FLAGS,
        form=form,
        ticked=ticked,
        decisions=decisions,
    ), 422 if form.errors else 200


# A POST that leads on to pseudonyms, so that recruiter IDs stay out of addresses and logs.
@blueprint.post("/person")
def search() -> ResponseReturnValue:
    found = database().read(people.search, request.form.get("id", "")[:20_000])
    if not found:
        return say("Nobody who consented has that ID or pseudonym.", kind="problem")
    if len(found) > people.MOST_FOUND:
        return say(f"That fits more than the limit of {people.MOST_FOUND} people.", kind="problem")
    if len(found) == 1:
        return redirect(url_for(".person.page", pseudonym=found[0]), 303)
    return redirect(url_for(".page", only="-".join(found)), 303)


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    """Of any decision, from any page."""
    entries = records().decide(undo_decision, request.form.get("decision", ""), request.form.get("person"))
    undone = database().read(describe, entries)[0]
    whom = f", for {counted(len(undone.people), 'person', 'people')}" if undone.people else ""
    return say(f"Undone{whom}: {undone.text}.")
