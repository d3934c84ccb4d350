"""Blocks, conditions and questions: each a list, with a form for every entry."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from stimuli.support.toml import Location
from webexp.editing import entries, settings_text, word_lists
from webexp.monitoring.recent import recent
from webexp.storage import private_questions
from webexp.storage.ledger import Kind
from webexp.study.blocks import MAX_BLOCKS, BlockSettings, Rules
from webexp.study.file_names import SETTINGS_FILE
from webexp.study.preflight.questions import KINDS_WITH
from webexp.study.questions.declaration import Question
from webexp.study.settings import Condition
from webexp.views import database, records
from webexp.views.admin.replies import say
from webexp.views.admin.setup.controls import NUMBER, Control, controls, number
from webexp.views.admin.setup.drafts import (
    UNPUBLISHED,
    after_saving,
    draft,
    editing,
    problems_here,
    proposal,
    status_of,
)
from webexp.views.admin.setup.toml_form import TomlForm

blueprint = Blueprint("entries", __name__, url_prefix="/<any(blocks, conditions, questions):kind>")


@blueprint.get("")
def page(kind: str) -> str:
    review, document = proposal().review, settings_text.read(draft())
    public = database().read(private_questions.still_public) if kind == "questions" else []
    return render_template(
        "admin/setup/entries.html",
        kind=kind,
        entries=entries.listed(document, kind),
        earlier={one.name: one.text for one in public if one.name not in entries.names(document, kind)},
        findings=[one for one in review.findings if one.setting[:1] == (kind,)],
        settings=review.study and review.study.settings,
        decisions=database().read(recent, Kind.PRIVACY) if kind == "questions" else [],
    )


@blueprint.route("/edit", methods=["GET", "POST"])
def edit(kind: str) -> ResponseReturnValue:
    """Without a name it adds one, which may start out `like` another."""
    name, like = request.args.get("name"), request.args.get("like")
    with editing():
        document, toml = settings_text.read(draft()), draft().text(SETTINGS_FILE)
        is_sent = request.method == "POST"
        gone = name if is_sent and name not in entries.names(document, kind) else None
        name = None if gone else name
        entry = {} if name is None else _find(document, kind, name)
        model = {} if like is None or is_sent else _find(document, kind, like) | {"name": ""}
        blocks = _overridable(document, entry) if kind == "conditions" else []
        form = TomlForm.of(_controls(kind, blocks), entry, model)
        edits = form.edits(
            gone
            and f"“{gone}” was renamed or removed elsewhere. Save again to add this as a new {kind[:-1]}."
        )
        if form.name.data != name and form.name.data in entries.names(document, kind):
            form.name.errors = [f"Another {kind[:-1]} has that name. Choose a different one."]
        elif edits is not None and not form.name.data:
            form.name.errors = ["Fill this in."]
        elif edits is not None:
            edits = _of_its_kind(edits, form.kind.data, entry) if kind == "questions" else edits
            toml = entries.add(toml, kind, edits) if name is None else entries.edit(toml, kind, name, edits)
            settings_text.save(draft(), toml)
            if kind == "questions" and edits.get(("private",)):
                # At once, since the question may be renamed or removed before the draft is published.
                written = entries.listed(settings_text.read(draft()), kind)
                names = database().read(private_questions.newly_private, written)
                records().decide(private_questions.record, {*names, name or form.name.data})
            return after_saving(url_for(".edit", kind=kind, name=form.name.data), url_for(".page", kind=kind))
    problems = problems_here(url_for(".edit", kind=kind, name=name))
    return render_template(
        "admin/setup/entry.html",
        kind=kind,
        name=name,
        form=form,
        blocks=blocks,
        overrides=(entry or model).get("blocks", {}),
        marked=form.mark(problems, problems[0].setting[:2]) if problems else [],
        kinds_with=KINDS_WITH,
    ), status_of(form)


@blueprint.post("/move")
def move(kind: str) -> ResponseReturnValue:
    name, to = request.form["name"], request.form.get("to", 0, int)
    _rewrite(lambda toml: entries.move(toml, kind, name, to))
    return say(f"{name} is now number {to + 1}. {UNPUBLISHED}")


@blueprint.post("/remove")
def remove(kind: str) -> ResponseReturnValue:
    name = request.form["name"]
    _rewrite(lambda toml: entries.remove(toml, kind, name))
    return say(f"Removed {name}. {UNPUBLISHED}", url_for(".page", kind=kind))


@blueprint.post("/private")
def make_private(kind: str) -> ResponseReturnValue:
    """For a question that the study no longer asks."""
    name = request.form["name"]
    records().decide(private_questions.record, [name])
    return say(f"The answers to {name} stay out of public exports and archives.", url_for(".page", kind=kind))


def _rewrite(change: Callable[[str], str]) -> None:
    with editing():
        settings_text.read(draft())  # refuses a file that was broken by hand
        settings_text.save(draft(), change(draft().text(SETTINGS_FILE)))


def _find(document: dict[str, Any], kind: str, name: str) -> dict[str, Any]:
    return entries.listed(document, kind)[entries.position(document, kind, name)]


def _overridable(document: dict[str, Any], condition: dict[str, Any]) -> list[str]:
    """With one block, the condition's own settings say it all. What is written shows in any case.

    A form that was sent keeps its blocks. What was typed for one that has gone is saved, as a mistake to fix.
    """
    if request.method == "POST":
        sent = (re.fullmatch(r"blocks-(.+)-hint", field) for field in request.form)
        return [found[1] for found in sent if found][: 2 * MAX_BLOCKS]
    names = entries.names(document, "blocks")
    return list(dict.fromkeys([*(names if len(names) > 1 else ()), *condition.get("blocks", {})]))


def _controls(kind: str, blocks: list[str]) -> dict[Location, Control]:
    lists = word_lists.names(draft())
    if kind == "questions":
        found = controls(Question, (kind,), lists)
        return found | {("kind",): replace(found[("kind",)], default="choice")}
    if kind == "blocks":
        return controls(BlockSettings, (kind,), lists, "As in Settings")
    found = controls(Condition, (kind,), lists, "As for everyone")
    for block in blocks:
        override = controls(Rules, (kind,), lists, "As set above")
        found |= {("blocks", block, *place): control for place, control in override.items()}
    return found


def _of_its_kind(edits: dict[Location, Any], kind: str, entry: dict[str, Any]) -> dict[Location, Any]:
    """A question that changes its kind loses the settings of the old one, which the page then hides."""
    if ("kind",) in edits:
        unfit = [key for key, kinds in KINDS_WITH.items() if kind not in kinds]
        edits = edits | dict.fromkeys((key,) for key in unfit)
        if "answer" in entry and "answer" not in unfit:
            written = entry["answer"] if isinstance(entry["answer"], list) else [entry["answer"]]
            edits.setdefault(("answer",), [str(one) for one in written])
    if (typed := edits.get(("answer",))) is not None:
        # An option is matched as it is spelt, and any other answer as a number if it is one.
        right = [number(one) if kind != "choice" and NUMBER.fullmatch(one) else one for one in typed]
        edits[("answer",)] = right[0] if len(right) == 1 else right or None
    return edits
