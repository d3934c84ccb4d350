"""The analysis plan. Only `analysis` understands it, so a job checks it against a rehearsal of the draft."""

from hashlib import sha256

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from stimuli.errors import InputError
from webexp.editing import entries, settings_text
from webexp.editing.publishing import Proposal
from webexp.jobs.shelf import Job
from webexp.server.readiness import review
from webexp.study import templates
from webexp.study.design import Design
from webexp.study.file_names import PLAN_FILE, SETTINGS_FILE
from webexp.views.admin import jobs
from webexp.views.admin.replies import folder, say
from webexp.views.admin.setup.drafts import TextForm, draft, proposal

blueprint = Blueprint("plan", __name__)


@blueprint.route("/plan", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form = TextForm()
    if form.saves(PLAN_FILE, default=templates.contents(templates.DEFAULT)[PLAN_FILE]):
        return _start_check()
    found = proposal()
    return render_template(
        "admin/setup/plan.html",
        form=form,
        findings=[one for one in found.review.findings if one.file == PLAN_FILE],
        job=check_of(found),
        is_new=not draft().text(PLAN_FILE),
    ), 422 if form.errors else 200


def _start_check() -> ResponseReturnValue:
    jobs.shelf().clear("plan")
    found, text = review(folder(), draft=draft().place, live=False), draft().text(PLAN_FILE)
    if any(one.file == PLAN_FILE for one in found.problems):
        return say(
            "Saved as a draft, which cannot be published until you fix what is marked.", kind="problem"
        )
    try:
        if found.problems or not found.study:
            raise InputError("Fix the problems under Check and publish, then save the plan again.")
        subject = _subject(found.study.design)
        jobs.start("plan", lambda work: (work / PLAN_FILE).write_text(text, "utf-8"), subject)
    except InputError as error:
        return say(f"Saved as a draft, but not checked. {error}", kind="problem")
    return say("Saved as a draft. You can publish it once it passes its check.")


def check_of(found: Proposal) -> Job | None:
    """The last check, unless the plan or what it can name has changed since."""
    job, study = jobs.shelf().jobs().get("plan"), found.review.study
    return job if job and study and job.subject == _subject(study.design) else None


def is_unsound(found: Proposal) -> bool:
    """Whether publishing must wait for its check. Fixing the plan later would be a deviation."""
    study, check = found.review.study, check_of(found)
    if not study or not draft().text(PLAN_FILE).strip() or (check and check.state == "done"):
        return False
    is_as_before = PLAN_FILE not in found.edited and _subject(study.design) == _subject(found.live)
    return not (is_as_before or _is_as_in_a_template())


def _subject(design: Design) -> str:
    """The plan, with what it can depend on. Blocks and questions count only if it mentions them."""
    text = draft().text(PLAN_FILE)
    named = {block.name for block in design.every_block if f"@{block.name}" in text}
    parts = (
        [(one.name, one.measure_intent) for one in design.conditions],
        [(block.name, block.measure_intent) for block in design.every_block if named],
        [one for one in design.questions if one.name in text or (one.score and one.score in text)],
    )
    return sha256(repr((text, parts)).encode()).hexdigest()


def _is_as_in_a_template() -> bool:
    plan, outline = draft().text(PLAN_FILE), _outline(draft().text(SETTINGS_FILE))
    return any(
        files[PLAN_FILE] == plan and _outline(files[SETTINGS_FILE]) == outline
        for files in map(templates.contents, templates.NAMES)
    )


def _outline(toml: str) -> list[object]:
    """All that a template's plan depends on: the blocks, the conditions, and where intent is measured."""
    document = settings_text.parsed(toml)
    conditions = entries.listed(document, "conditions")
    overrides = (rules for one in conditions for rules in one.get("blocks", {}).values())
    tables = [document.get("quiz", {}), *entries.listed(document, "blocks"), *conditions]
    tables += [rules for rules in overrides if "measure_intent" in rules]
    return [(table.get("name"), table.get("measure_intent")) for table in tables]
