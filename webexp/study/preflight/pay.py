"""Whether what is promised can be paid, and what it comes to."""

from collections.abc import Iterator

from webexp.study.findings import Finding, problem
from webexp.study.folder import Study
from webexp.study.money import cents, display, unit
from webexp.study.recruiters import recruiter_for


def payable(study: Study) -> Iterator[Finding]:
    pay = study.design.pay
    for name in ("base", "bonus"):
        if cents(getattr(pay, name)) % unit(pay.currency):
            least = display(unit(pay.currency), pay.currency)
            yield problem(("pay", name), f"{pay.currency} has no unit below {least}. Write a whole number")
    if pay.bonus and not recruiter_for(study.settings.recruitment).id_parameter:
        yield problem(
            ("pay", "bonus"),
            "people are promised a bonus, but without an ID no list can name them. "
            "Set this to 0, or name an ID parameter",
        )


def hourly_rate(study: Study) -> Iterator[Finding]:
    recruiter, pay = recruiter_for(study.settings.recruitment), study.design.pay
    minimums, step = recruiter.minimum_hourly_cents, unit(pay.currency)
    hourly = cents(pay.base) * 60 // pay.minutes // step * step
    rate = f"{display(hourly, pay.currency)} an hour, if it takes {pay.minutes} minutes."
    if not minimums:
        yield Finding("ok", f"Base pay: {rate}")
    elif pay.currency not in minimums:
        yield problem(("pay", "currency"), f"{recruiter.name} pays in {' or '.join(minimums)}. Choose one")
    else:
        minimum = minimums[pay.currency]
        rate += f" {recruiter.name}'s minimum is {display(minimum, pay.currency)}."
        enough = display(-(-minimum * pay.minutes // 60), pay.currency)
        too_low = problem(("pay", "base"), f"this is {rate} Raise it to {enough}")
        yield too_low if hourly < minimum else Finding("ok", f"Base pay: {rate}")


def cost(study: Study) -> Iterator[Finding]:
    recruitment, pay = study.settings.recruitment, study.design.pay
    each, people = cents(pay.base + pay.bonus * study.design.trials), recruitment.cap or recruitment.target
    cost = (
        f"Cost: at most {display(each, pay.currency)} a person and {display(each * people, pay.currency)} "
        f"for {people}, before the recruiter's fees."
    )
    if each and (recruitment.cap is None or recruitment.refill):
        cause = "Refilled slots come on top" if recruitment.cap else "No cap is set"
        yield Finding("note", f"{cost} {cause}, so only your recruiter's places limit the total.")
    else:
        yield Finding("ok", cost)


CHECKS = (payable, hourly_rate, cost)
