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
from webexp.views.participant.score import Score

_SCRIPT_PHRASES = (
    "number",
    "time_left",
    "time_over",
    "too_slow",
    "recorded",
    "recorded_late",
    "answered",
    "marked_elsewhere",
    "answered_elsewhere",
)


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
        "score": Score(run),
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
    section = Score(run).section
    keys = {name: f"quiz.{name}" for name in _SCRIPT_PHRASES} | {
        "yes": f"{section}.yes",
        "no": f"{section}.no",
        "late": f"{section}.late_for_bonus" if run.design.pay.bonus else f"{section}.late",
        "so_far": f"{section}.so_far",
    }
    return {name: run.design.say.unfilled(key) for name, key in keys.items()}
