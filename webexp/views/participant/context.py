"""What the participant's templates are given."""

import secrets
from typing import Any

from flask import render_template
from sqlalchemy import Row

from webexp.decisions import standing
from webexp.participation.participant import Run, find_run
from webexp.storage.designs import study_row
from webexp.study.design import Design
from webexp.study.recruiters import Recruiter, recruiter_for
from webexp.study.settings import Recruitment
from webexp.views import database


def recruiter_of(study: Row) -> Recruiter:
    return recruiter_for(Recruitment(**study.recruitment))


def run_context(token: str) -> dict[str, Any]:
    with database().snapshot() as connection:
        run = find_run(connection, token, lock=False)
        recruiter = recruiter_of(study_row(connection))
    return {
        "run": run,
        "token": token,
        "design": run.design,
        "say": run.design.say,
        "recruiter": recruiter,
        "preview": run.row.preview,
        "erasure_waits": run.row.ruling == standing.ERASED and not run.row.erased,
    }


def consent_page(design: Design, action: str, **context: object) -> str:
    return render_template(
        "consent.html",
        design=design,
        action=action,
        countries=[design.say.countries[code] for code in design.eligibility.countries],
        languages=[design.say.languages[name] for name in design.eligibility.first_languages],
        visit=secrets.token_hex(16),
        **context,
    )


def script_phrases(run: Run) -> dict[str, str]:
    """What quiz.js says."""
    names = ("number", "time_left", "time_over", "marked_elsewhere", "answered_elsewhere")
    keys = {name: f"quiz.{name}" for name in names} | {
        name: f"correct.{name}" for name in ("yes", "no", "so_far")
    }
    keys["late"] = "correct.late_for_bonus" if run.design.pay.bonus else "correct.late"
    return {name: run.design.say.unfilled(key) for name, key in keys.items()}
