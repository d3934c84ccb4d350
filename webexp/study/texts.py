"""Fills the settings into a study's texts, so that the two cannot disagree."""

from collections.abc import Iterable
from decimal import Decimal

from babel.lists import format_list

from webexp.study.money import cents, display
from webexp.study.recruiters import recruiter_for
from webexp.study.settings import DEMOGRAPHICS, Settings
from webexp.study.template import Mistake, fill

VALUES = {
    "title": "the study's title",
    "researcher": "your name",
    "email": "your email address",
    "institution": "your institution",
    "ethics_board": "the ethics board",
    "ethics_protocol": "its protocol number",
    "ethics_contact": "where participants can complain",
    "ethics_retention": "how long the data are kept",
    "ethics_legal_basis": "the legal basis for holding them",
    "base_pay": "the base pay, or nothing if it is zero",
    "bonus": "the bonus for a correct answer, or nothing if it is zero",
    "max_bonus": "the bonus for all of them",
    "minutes": "how long it takes",
    "trials": "the number of questions",
    "time_limit": "the seconds for each",
    "demographics": "what people are asked about themselves, as a list in words",
    "collects_id": "true if the study link carries a participant ID",
    "measure_intent": "true if intent is measured: in the instructions for this reader, elsewhere for anyone",
}


def fill_text(file: str, source: str, settings: Settings) -> dict[str, str]:
    """The design's texts that one file gives."""
    name, values = file.removesuffix(".md"), values_of(settings)
    versions = {name: values}
    if name == "instructions":
        versions = {
            name: values | {"measure_intent": False},
            "instructions_with_intent": values | {"measure_intent": True},
        }
    texts = {name: fill(source, values) for name, values in versions.items()}
    if not all(texts.values()):
        raise Mistake("this is empty. Write the text that participants should read")
    return texts


def values_of(settings: Settings) -> dict[str, object]:
    pay, quiz = settings.pay, settings.quiz

    def shown(amount: Decimal) -> str:
        return display(cents(amount), pay.currency) if amount else ""

    return {
        "title": settings.title,
        "researcher": settings.researcher.name,
        "email": settings.researcher.email,
        "institution": settings.researcher.institution,
        **{f"ethics_{name}": value for name, value in settings.ethics},
        "base_pay": shown(pay.base),
        "bonus": shown(pay.bonus),
        "max_bonus": shown(pay.bonus * settings.trials),
        "minutes": pay.minutes,
        "trials": settings.trials,
        "time_limit": quiz.time_limit_s,
        "demographics": in_words(DEMOGRAPHICS[name] for name in settings.demographics),
        "collects_id": bool(recruiter_for(settings.recruitment).id_parameter),
        "measure_intent": any(
            quiz.measure_intent if one.measure_intent is None else one.measure_intent
            for one in settings.conditions
        ),
    }


def in_words(items: Iterable[str]) -> str:
    return format_list(list(items), locale="en_GB")
