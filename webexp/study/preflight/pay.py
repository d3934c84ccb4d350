"""Whether what is promised can be paid, and what it comes to."""

from collections.abc import Iterator
from statistics import fmean

from webexp.study.findings import Finding, note, problem
from webexp.study.folder import Study
from webexp.study.money import cents, display, nearest, unit
from webexp.study.phrases.phrasebook import ENGLISH
from webexp.study.recruiters import recruiter_for
from webexp.study.text_values import mean_bonus

# For the texts and forms, for each question of one's own, and for a trial without its second of feedback.
FORMS_S = 120
QUESTION_S = 6.0
TRIAL_S = 3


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


def duration(study: Study) -> Iterator[Finding]:
    """The hourly rate is only as true as the minutes."""
    design, pay = study.design, study.design.pay
    seconds = FORMS_S + QUESTION_S * len(design.questions)
    seconds += max(
        sum(block.trials * (min(block.time_limit_s, TRIAL_S + block.measure_intent) + 1) for block in blocks)
        for blocks in (design.blocks_of(one.name) for one in design.conditions)
    )
    if (minutes := round(seconds / 60)) > pay.minutes:
        hourly = display(nearest(cents(pay.base) * 60 / minutes, pay.currency), pay.currency)
        rate = f", which makes the base pay {hourly} an hour" * bool(pay.base)
        yield note(("pay", "minutes"), f"a brisk person needs about {minutes} minutes{rate}. Time a preview")


def bonus(study: Study) -> Iterator[Finding]:
    if study.settings.pay.bonus:
        guessing, best = (mean_bonus(study.settings, chance, ENGLISH) for chance in (fmean, max))
        yield Finding(
            "ok", f"Bonus: on average {guessing} for guessing, and {best} for the best choices in time."
        )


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


CHECKS = (payable, hourly_rate, duration, bonus, cost)
