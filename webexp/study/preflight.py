"""What can be known to be wrong before the first participant arrives."""

from dataclasses import dataclass
from typing import Literal

from stimuli.errors import InputError
from webexp.study.folder import Study
from webexp.study.money import cents, display
from webexp.study.recruiters import recruiter_for


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "problem"]
    text: str


def require_completion_code(study: Study) -> None:
    recruiter = recruiter_for(study.settings.recruitment)
    if recruiter.needs_code and not recruiter.code:
        raise InputError(
            f"{study.folder / 'study.toml'}, recruitment.completion_code: without it nobody can be paid. "
            f"Copy the code from your study's page on {recruiter.name}."
        )


def way_back(study: Study) -> Finding:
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


def hourly_pay(study: Study) -> Finding:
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


def cost(study: Study) -> Finding:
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
