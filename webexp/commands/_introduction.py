"""Who a decision is about, in a line."""

from datetime import UTC, datetime

from sqlalchemy import Connection

from webexp.decisions.accounts import account
from webexp.export.refusals import exported_exclusions
from webexp.participation.participant import find_person
from webexp.participation.steps import Step
from webexp.study.money import display


def introduction(connection: Connection, name: str) -> str:
    run = find_person(connection, name, lock=False)
    row, sums = run.row, account(connection, run.row.id)
    who = f"{row.recruiter_id} ({row.id})" if row.recruiter_id else row.id
    progress = "finished" if run.step is Step.FINISHED else f"got as far as the {run.step}"
    exclusion = exported_exclusions(connection, [row.id])[row.id]
    analysed = f"Not analysed: {exclusion}." if exclusion else "Not excluded."
    paid, owed = (display(amount, run.design.pay.currency) for amount in (sums.paid, max(sums.owed, 0)))
    return (
        f"{who} consented on {datetime.fromtimestamp(row.started_at, UTC):%Y-%m-%d at %H:%M} UTC, and "
        f"{progress}. {analysed}" + ("" if row.preview else f" Bonus: {paid} paid, {owed} owed.")
    )
