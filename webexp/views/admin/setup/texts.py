"""The consent text, the instructions and the debrief, each beside what participants will read."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webexp.study.design import Design
from webexp.study.text_values import VALUES
from webexp.study.texts import instructions_for
from webexp.views.admin.setup.drafts import TextForm, after_saving, problems_at, proposal
from webexp.views.admin.setup.wording import TEXTS

blueprint = Blueprint("texts", __name__)


@blueprint.route(f"/texts/<any({', '.join(TEXTS)}):name>", methods=["GET", "POST"])
def page(name: str) -> ResponseReturnValue:
    form, file = TextForm(), f"{name}.md"
    if form.saves(file):
        return after_saving(onward=request.path)
    found, status = proposal(), 422 if form.errors else 200
    for problem in () if form.errors else problems_at(request.path, found):
        form.text.errors = [f"Line {problem.line}: {problem.text}" if problem.line else problem.text]
    return render_template(
        "admin/setup/text.html",
        form=form,
        name=name,
        title=TEXTS[name],
        values=VALUES,
        versions=found.review.study and _versions(found.review.study.design, name),
    ), status


def _versions(design: Design, name: str) -> dict[str, list[str]]:
    """Each way that the text reads, and for whom."""
    if name != "instructions":
        return {design.texts[name]: []}
    readers: dict[str, list[str]] = {}
    for condition in design.conditions:
        for block in (blocks := design.blocks_of(condition.name)):
            reader = f"{condition.name} in {block.name}" if blocks[1:] else condition.name
            readers.setdefault(instructions_for(design.texts, condition.name, block), []).append(reader)
    return readers
