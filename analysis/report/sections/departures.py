"""Where this study and its analysis differ from the dissertation's."""

from collections.abc import Iterator

from analysis.dataset import published
from analysis.dataset.study import Design
from analysis.dataset.trials import is_timed
from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Bullets, Heading
from analysis.report.text import counted, listing, the_conditions
from analysis.report.wording.procedure import asked_intent, has_published_words, languages, pay_terms


def supplement(findings: Findings) -> Blocks:
    if not findings.dataset.as_published:
        return
    designs = findings.dataset.designs
    yield Heading("Departures from the dissertation")
    yield Bullets([*_by_design(designs), *_analytic(findings)])


def _by_design(designs: list[Design]) -> Iterator[str]:
    """Each departure once, with the designs that it applies to unless that is all of them."""
    applies: dict[str, list[str]] = {}
    for design in designs:
        for departure in _departures(design):
            applies.setdefault(departure, []).append(design["id"])
    for departure, ids in applies.items():
        yield departure if len(ids) == len(designs) else f"Design {listing(ids)}: {departure}"


def _departures(design: Design) -> Iterator[str]:
    if "texts" in design:
        yield "The consent text, instructions and hints were this study’s own."
    if language := languages([design]):
        yield f"The study was in {language}, not English."
    if design.get("recruiter") == "prolific":
        yield "Recruitment was on Prolific, not Mechanical Turk."
    if "base" in design.get("pay", {}) and any(
        design["pay"].get(key) != value for key, value in published.PAY.items()
    ):
        yield f"Participants received {pay_terms(design)}; the dissertation paid 0.10 USD plus 0.01 USD."
    if design.get("eligibility", published.ELIGIBILITY) != published.ELIGIBILITY:
        yield (
            "Eligibility differed from the dissertation’s (US residents of 18 or older with English as "
            "first language)."
        )
    names = {each["name"] for each in design.get("conditions", [])}
    if names and names != set(published.CONDITIONS):
        yield "The conditions were not the dissertation’s three (no hint, weak hint, and strong hint)."
    if "refill" in design and len(names) != 1:
        yield (
            "Assignment was balanced in permuted "
            f"blocks{', and lost participants’ slots were refilled' * bool(design['refill'])}."
        )
    if design.get("trials", published.TRIALS) != published.TRIALS:
        yield f"The quiz had {counted(design['trials'], 'trial')}, not {published.TRIALS}."
    if design.get("time_limit_s", published.TIME_LIMIT_S) != published.TIME_LIMIT_S:
        yield f"The time limit was {design['time_limit_s']:g} s, not {published.TIME_LIMIT_S} s."
    if "triplets" in design and not has_published_words(design):
        yield "The word list differed from the dissertation’s."
    if asked := asked_intent(design):
        yield f"Participants reported their intent on each trial in {the_conditions(asked)}."


def _analytic(findings: Findings) -> Iterator[str]:
    if not is_timed(findings.trials).all():
        yield "Trials marked as late or interrupted count toward regret, but are left out of reaction times."
    if findings.people["strategy"].notna().any():
        by_program = (findings.coding.loc[findings.people.index, "source"] == "program").any()
        yield (
            "The intent and counter-intent codes also cover choosing the stronger or the weaker associate"
            f"{', and a program suggested the codes' if by_program else ''}."
        )
    if findings.family("slope"):
        yield "Slopes of cumulative regret are tested per participant."
    if len(findings.family("regret")) > 1:
        yield "Pairwise tests are adjusted for multiplicity."
