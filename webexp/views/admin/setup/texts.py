"""The consent text, the instructions and the debrief, each beside what participants will read."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webexp.study.text_values import VALUES
from webexp.views.admin.setup.drafts import TextForm, after_saving, problems_in, proposal

blueprint = Blueprint("texts", __name__)

TITLES = {"consent": "Consent text", "instructions": "Instructions", "debrief": "Debrief"}


@blueprint.route(f"/texts/<any({', '.join(TITLES)}):name>", methods=["GET", "POST"])
def page(name: str) -> ResponseReturnValue:
    form, file = TextForm(), f"{name}.md"
    if form.saves(file):
        return after_saving(file, stay=True)
    found, status = proposal(), 422 if form.errors else 200
    for problem in () if form.errors else problems_in(file, found):
        form.text.errors = [f"Line {problem.line}: {problem.text}" if problem.line else problem.text]
    return render_template(
        "admin/setup/text.html",
        form=form,
        name=name,
        title=TITLES[name],
        values=VALUES,
        study=found.review.study,
    ), status
