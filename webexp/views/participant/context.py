"""What the participant's templates are given."""

import secrets
from typing import Any

from flask import render_template
from sqlalchemy import Row

from webexp.decisions import standing
from webexp.participation.participant import find_run
from webexp.storage.designs import study_row
from webexp.study import places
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
        "recruiter": recruiter,
        "preview": run.row.preview,
        "erasure_waits": run.row.ruling == standing.ERASED and not run.row.erased,
    }


def consent_page(design: Design, action: str, **context: object) -> str:
    countries = [places.countries()[code] for code in design.eligibility.countries]
    visit = secrets.token_hex(16)
    return render_template(
        "consent.html", design=design, action=action, countries=countries, visit=visit, **context
    )
