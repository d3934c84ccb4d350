"""The values that a study's texts can name in braces. The words around them are the texts' own."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from webexp.study import traits
from webexp.study.money import cents, nearest
from webexp.study.phrases.phrasebook import Phrasebook
from webexp.study.questions.declaration import topics
from webexp.study.recruiters import recruiter_for
from webexp.study.settings import Settings
from webexp.study.traits import Blocks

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
    "bonus": "the bonus for a rewarded answer, or nothing if it is zero",
    "max_bonus": "the bonus for all of them",
    "best_bonus": "the bonus that the best choices earn on average",
    "minutes": "how long it takes",
    "trials": "the number of trials",
    "versions": "the number of conditions",
    "demographics": "what people are asked about themselves, as a list in words",
    "questions": "what your own questions are about, as a list in words",
    "collects_id": "true if the study link carries a participant ID",
    "time_limit": "the seconds for a trial: in the instructions the reader's, elsewhere the range of all",
    "limit_varies": "true if that is a range",
    "one_second": "true if it is exactly 1, for the singular",
    "measure_intent": "true if intent is measured: in the instructions for this reader, elsewhere for anyone",
    "hard_deadline": "likewise, true if a trial ends at its limit",
    "no_feedback": "likewise, true if results are not shown",
    "by_chance": "true if luck plays a part in any reward",
    "by_mark": "true if any reward goes by the person's own mark",
    "parts_differ": "true if the limit, deadline, feedback or marking changes between blocks",
    "hints_differ": "true if the conditions differ in their hints",
    "rule_changes": "for the debrief: true if the rewards change between blocks",
    "weak_better": "for the debrief: true if the weak word is ever the better choice",
    "strong_better": "likewise for the strong word",
    "marked_better": "likewise for the word that was marked",
    "other_better": "likewise for the word that was not",
    "better_varies": "true if more than one of those four is",
}


def values_of(settings: Settings, say: Phrasebook) -> dict[str, object]:
    pay, runs = settings.pay, [settings.blocks_of(one) for one in settings.conditions]
    blocks = [block for run in runs for block in run]
    better = set(map(traits.better_choice, blocks))

    def shown(amount: Decimal) -> str:
        return say.money(cents(amount), pay.currency) if amount else ""

    return {
        "title": settings.title,
        "researcher": settings.researcher.name,
        "email": settings.researcher.email,
        "institution": settings.researcher.institution,
        **{f"ethics_{name}": value for name, value in settings.ethics},
        "base_pay": shown(pay.base),
        "bonus": shown(pay.bonus),
        "max_bonus": shown(pay.bonus * settings.trials),
        "best_bonus": mean_bonus(settings, max, say) if pay.bonus else "",
        "minutes": pay.minutes,
        "trials": settings.trials,
        "versions": len(runs),
        "demographics": say.join(say(f"asked.{name}") for name in settings.demographics),
        "questions": say.join(topics(settings.questions)),
        "collects_id": bool(recruiter_for(settings.recruitment).id_parameter),
        **procedure_of(blocks, say),
        **rewards_of(blocks),
        "parts_differ": any(map(traits.procedure_varies, runs)),
        "hints_differ": traits.hints_differ(runs),
        "rule_changes": any(map(traits.rule_changes, runs)),
        **{f"{choice}_better": choice in better for choice in traits.CHOICES},
        "better_varies": len(better) > 1,
    }


def procedure_of(blocks: Blocks, say: Phrasebook) -> dict[str, object]:
    limits = sorted({block.time_limit_s for block in blocks})
    is_plain = len(limits) == 1 and type(limits[0]) is int  # and so a text can calculate with it
    return {
        "time_limit": limits[0] if is_plain else _span([say.number(one) for one in limits]),
        "limit_varies": len(limits) > 1,
        "one_second": limits == [1],
        "measure_intent": any(block.measure_intent for block in blocks),
        "hard_deadline": any(block.is_hard for block in blocks),
        "no_feedback": not all(block.feedback for block in blocks),
    }


def rewards_of(blocks: Blocks) -> dict[str, object]:
    return {
        "by_chance": not all(block.reward.is_certain for block in blocks),
        "by_mark": any(block.reward.by_mark for block in blocks),
    }


def mean_bonus(settings: Settings, chance: Callable[[tuple[float, float]], float], say: Phrasebook) -> str:
    """Of someone who is always in time. It is a range if the conditions differ."""
    pay = settings.pay
    rewards = sorted(traits.expected_rewards(settings.blocks_of(one), chance) for one in settings.conditions)
    return _span([say.money(nearest(cents(pay.bonus) * one, pay.currency), pay.currency) for one in rewards])


def _span(ordered: Sequence[object]) -> str:
    return "–".join(map(str, dict.fromkeys((ordered[0], ordered[-1]))))
