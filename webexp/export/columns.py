"""The columns that every export has."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from sqlalchemy import Row

from stimuli.support.consent import NO_CONSENT
from webexp.decisions.exclusions import OWN_LABELS
from webexp.export.column import FLAG, Column
from webexp.export.description import timestamp
from webexp.export.questions import TYPED, demographic_column
from webexp.participation.participant import Run
from webexp.participation.quality import FLAGS
from webexp.participation.steps import Step
from webexp.study.money import plain
from webexp.study.phrases.phrasebook import ENGLISH
from webexp.study.questions.demographics import demographics
from webexp.study.recruiters import without_ids


def _unless_erased(compute: Callable[[Row], Any]) -> Callable[[Run], object]:
    return lambda run: None if run.row.erased else compute(run.row)


def _flag(name: str) -> Callable[[Run], object]:
    return _unless_erased(lambda row: int(getattr(row, name)))


def _age_band(run: Run) -> str | None:
    (age,) = run.row.answers.get("age", [None])
    if age is None:
        return None
    low = (age - 5) // 10 * 10 + 5
    return "18-24" if age < 25 else "65+" if age >= 65 else f"{low}-{low + 9}"


def _duration(run: Run) -> float | None:
    return round(run.row.ended_at - run.row.started_at, 1) if run.step is Step.FINISHED else None


PARTICIPANTS = (
    Column("participant", "text", "A random pseudonym.", attrgetter("row.id")),
    Column("condition", "text", "The condition that was assigned at consent."),
    Column(
        "exclusion",
        f"{', '.join(OWN_LABELS)}, {NO_CONSENT}, or the experimenter's own label",
        "Why the row is not analysed. Empty if it is.",
    ),
    Column("age_band", "18-24, 25-34, ..., 65+", "Age in years.", _age_band, only="public"),
    *map(demographic_column, demographics(ENGLISH)),
    Column(
        "strategy_text",
        "text",
        f"How they say they chose. {TYPED}",
        lambda run: without_ids(run.row.strategy_text or "", run.row.recruiter_id),
        only="private",
    ),
    Column(
        "strategy",
        "counter_intent, intent, guessing, other",
        "Empty at export. A code entered here outranks the program's suggestion.",
        lambda run: None,
    ),
    Column("design", "text", "The design that they began with. study.json describes each."),
    Column(
        "consent_version", "text", "The consent text they agreed to.", attrgetter("design.consent_version")
    ),
    Column("step", ", ".join(Step), "How far they got."),
    Column("trials_answered", "count", "Their rows in trials.csv.", attrgetter("answered")),
    Column("score", "count", "Rewarded answers.", lambda run: None if run.row.erased else run.rewards),
    Column(
        "bonus",
        "amount",
        "Earned by rewarded answers in time, before any correction.",
        lambda run: None if run.row.erased else plain(run.row.earned_cents, run.design.pay.currency),
    ),
    Column(
        "started_at",
        "ISO 8601, UTC",
        "When they consented.",
        lambda run: timestamp(run.row.started_at),
        only="private",
    ),
    Column("duration_s", "seconds", "From consent to finish.", _duration),
    *(
        Column(flag.name, FLAG, f"1 if {flag.meaning}. It excludes nobody.", _flag(flag.name))
        for flag in FLAGS
    ),
)

# All are stored as they are exported.
TRIALS = (
    Column("participant", "text", "The pseudonym in participants.csv."),
    Column("trial", "1, 2, ...", "The position in that participant's quiz."),
    Column("cue", "word", "The word shown first."),
    Column("choice", "word", "The final choice. Empty if a hard deadline ended the trial."),
    Column("correct", FLAG, "1 if the choice was the better one: that with the higher chance of a reward."),
    Column(
        "rt_ms",
        "milliseconds",
        "From the frame that showed the cue to the final choice, or the limit.",
    ),
    Column("reveal_ms", "milliseconds", "From the cue to Reveal."),
    Column("intent", "word", "The word they marked as the one they felt like choosing. Empty if not asked."),
    Column("intent_rt_ms", "milliseconds", "From the cue to marking the intent."),
    Column(
        "timed_out",
        FLAG,
        "1 if the answer was late, counting any time before a reload. "
        "It earns no bonus, and its time is not analysed.",
    ),
    Column(
        "interrupted",
        FLAG,
        "1 if the page was reloaded or hidden, or the browser gave no usable time. Its time is not analysed.",
    ),
    Column("weak_first", FLAG, "1 if the weak associate stood on the left."),
    Column("block", "text", "The block's name. study.json describes each."),
    Column("chose_weak", FLAG, "1 if the choice was the weak associate. Empty with no choice."),
    Column("rewarded", FLAG, "1 if the choice drew a reward. It is paid unless the answer was late."),
    Column(
        "regret",
        "0 to 1",
        "The better word's chance of a reward minus the chosen word's. No choice has a chance of 0.",
    ),
)
