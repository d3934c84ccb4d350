"""What can be known to be wrong before the first participant arrives."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from stimuli.errors import InputError
from webexp.money import cents, display
from webexp.recruiters import recruiter_for
from webexp.storage.database import Database
from webexp.storage.location import locate
from webexp.storage.opening import explained, refuse_an_older_copy, refuse_another_currency, verify
from webexp.study.folder import Study

# Hosts that wipe the disk at each restart, by a variable that they set.
FORGETFUL_HOSTS = {"DYNO": "Heroku", "K_SERVICE": "Cloud Run"}


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "problem"]
    text: str


def require_lasting_disk(database: Database) -> None:
    for variable, host in FORGETFUL_HOSTS.items():
        if database.is_sqlite and variable in os.environ:
            raise InputError(
                f"{host} wipes its disk at each restart ({variable} is set), so SQLite would lose data. "
                "Add a PostgreSQL database and set DATABASE_URL."
            )


def require_completion_code(study: Study) -> None:
    recruiter = recruiter_for(study.settings.recruitment)
    if recruiter.needs_code and not recruiter.code:
        raise InputError(
            f"{study.folder / 'study.toml'}, recruitment.completion_code: without it nobody can be paid. "
            f"Copy the code from your study's page on {recruiter.name}."
        )


def findings(study: Study) -> Iterator[Finding]:
    design = study.design
    yield Finding("ok", f"Settings and texts: {', '.join(one.name for one in design.conditions)}.")
    yield Finding("ok", f"Word list: {len(design.triplets)} triplets for {design.trials} trials.")
    for check in (_database, _way_back, _hourly_pay, _cost):
        try:
            yield check(study)
        except InputError as error:
            yield Finding("problem", str(error))
    if not design.ethics.board:
        yield Finding("note", "The consent text names no ethics board: see [ethics] in study.toml.")


def _database(study: Study) -> Finding:
    with explained(locate(study.folder)) as database:
        require_lasting_disk(database)
        if not verify(study.folder, database):
            return Finding("ok", f"Database: {database} will be set up at the first start.")
        refuse_an_older_copy(study.folder, database)
        with database.snapshot() as connection:
            refuse_another_currency(connection, study)
    return Finding("ok", f"Database: {database} belongs to this study.")


def _way_back(study: Study) -> Finding:
    require_completion_code(study)
    recruiter, pay = recruiter_for(study.settings.recruitment), study.design.pay
    if pay.bonus and not recruiter.id_parameter:
        raise InputError(
            "People are promised a bonus, but without an ID no list can name them. "
            "Set pay.bonus to 0, or set recruitment.id_parameter."
        )
    if recruiter.code or recruiter.exit_url:
        return Finding(
            "ok", f"Completion: finishers get {recruiter.exit_url or 'the code ' + recruiter.code}"
        )
    return Finding("note", "Completion: finishers get no code or link. Set one if your recruiter needs it.")


def _hourly_pay(study: Study) -> Finding:
    recruiter, pay = recruiter_for(study.settings.recruitment), study.design.pay
    hourly = cents(pay.base) * 60 // pay.minutes
    rate = f"Base pay: {display(hourly, pay.currency)} an hour, if it takes {pay.minutes} minutes."
    if not recruiter.minimum_hourly_cents:
        return Finding("ok", rate)
    minimum = recruiter.minimum_hourly_cents.get(pay.currency)
    if minimum is None:
        raise InputError(
            f"{recruiter.name} pays in {' or '.join(recruiter.minimum_hourly_cents)}: set pay.currency."
        )
    rate += f" {recruiter.name}'s minimum is {display(minimum, pay.currency)}."
    if hourly < minimum:
        raise InputError(
            f"{rate} Raise pay.base to {display(-(-minimum * pay.minutes // 60), pay.currency)}."
        )
    return Finding("ok", rate)


def _cost(study: Study) -> Finding:
    recruitment, pay = study.settings.recruitment, study.design.pay
    each, people = cents(pay.base + pay.bonus * study.design.trials), recruitment.cap or recruitment.target
    cost = (
        f"Cost: at most {display(each, pay.currency)} a person and {display(each * people, pay.currency)} "
        f"for {people}, before the recruiter's fees."
    )
    if each and (recruitment.cap is None or recruitment.refill):
        cause = "Refilled slots come on top" if recruitment.cap else "No cap is set"
        return Finding("note", f"{cost} {cause}, so only your recruiter's places limit the total.")
    return Finding("ok", cost)
