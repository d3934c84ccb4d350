"""Where the study departed from its plan, as far as the data and the stored history show."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from analysis.dataset.dataset import Dataset
from analysis.dataset.study import Event
from analysis.findings.basis import tally
from analysis.findings.measures import Sample
from analysis.findings.plan.exclusions import by_hand
from stimuli.errors import InputError
from stimuli.plan.file import Hypothesis, Plan, parse_plan

# People are recruited with losses in mind, so that some surplus is as planned.
SURPLUS = 0.1
LOOKS = ("export", "report")

Kind = Literal[
    "sample_size",  # counts: the analysed by condition, if one is short of per_group or well above it
    "excluded_by_hand",  # counts: by label
    "rows_missing",  # the history knows of `people` more than the data hold
    "plan_undated",  # no version of the plan is stored, so nothing shows when it was written
    "plan_differs",  # the plan that was used is none of the stored ones. settings: against the last
    "plan_late",  # it was first stored when `people` had consented
    "plan_changed",  # `settings` changed when `people` had consented
    "recruited_after_look",  # `people` consented after the first export or report that held anyone
    "excluded_after_look",  # counts: by label
    "previews_after_look",  # `people` were marked as the experimenter's own test runs
]


@dataclass(frozen=True)
class Deviation:
    """`at` is the time of the stored plan or of the first look. A public export has no times."""

    kind: Kind
    people: int = 0
    counts: dict[str, int] = field(default_factory=dict)
    settings: tuple[str, ...] = ()
    after_look: bool = False
    at: str | None = None

    @property
    def may_follow_the_data(self) -> bool:
        """Whether the planned tests could have been chosen with the results in view."""
        late = self.kind in ("plan_late", "plan_changed") and self.after_look
        return (late or self.kind == "plan_differs") and self.settings != ("registration",)

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value}


def deviations(sample: Sample, plan: Plan) -> list[Deviation]:
    history = sample.dataset.history or []
    # A look before anyone had consented showed nothing.
    looks = (at for at, event in enumerate(history) if event["kind"] in LOOKS and event.get("consented"))
    first_look = next(looks, len(history))
    return [
        *_of_sample(sample, plan),
        *_of_plan(plan, history, first_look),
        *_after_look(sample.dataset, plan, history[first_look:]),
    ]


def _of_sample(sample: Sample, plan: Plan) -> Iterator[Deviation]:
    if planned := plan.per_group:
        sizes = tally(sample.people["condition"], sample.conditions)
        if not all(planned <= n <= planned * (1 + SURPLUS) for n in sizes.values()):
            yield Deviation("sample_size", counts=sizes)
    if labels := _labels_by_hand(sample.dataset, plan):
        yield Deviation("excluded_by_hand", len(labels), dict(Counter(labels.values())))
    known = max((event.get("consented", 0) for event in sample.dataset.history or []), default=0)
    if (missing := known - sample.dataset.consented) > 0:
        yield Deviation("rows_missing", missing)


def _of_plan(plan: Plan, history: list[Event], first_look: int) -> Iterator[Deviation]:
    def dated(kind: Kind, at: int, settings: tuple[str, ...] = ()) -> Deviation:
        event = history[at]
        return Deviation(kind, event["consented"], {}, settings, at > first_look, event.get("at"))

    stored = {
        at: settings_of(event.get("text", "")) for at, event in enumerate(history) if event["kind"] == "plan"
    }
    # A slip that made the file unreadable for a while was no change of plan.
    first = next((at for at in stored if stored[at]), len(history))
    stored = {at: settings for at, settings in stored.items() if settings or at < first}
    used = settings_of(plan.text)
    if not stored:
        yield Deviation("plan_undated")
    elif used not in stored.values():
        yield Deviation("plan_differs", settings=_changed(stored[max(stored)], used))
    else:
        # Versions that came after the one that was used had no part in the analysis.
        last = max(at for at in stored if stored[at] == used)
        versions = [at for at in stored if at <= last]
        if history[versions[0]].get("consented"):
            yield dated("plan_late", versions[0])
        for before, at in pairwise(versions):
            if history[at].get("consented") and stored[at] != stored[before]:
                yield dated("plan_changed", at, _changed(stored[before], stored[at]))


def _after_look(dataset: Dataset, plan: Plan, events: list[Event]) -> Iterator[Deviation]:
    if not events:
        return
    look = events[0]
    if (joined := dataset.consented - look["consented"]) > 0:
        yield Deviation("recruited_after_look", joined, after_look=True, at=look.get("at"))
    later, previews = (
        {each.get("participant") for each in events if each["kind"] == kind and not each.get("undone")}
        for kind in ("exclusion", "preview")
    )
    if labels := [label for who, label in _labels_by_hand(dataset, plan).items() if who in later]:
        counts = dict(Counter(labels))
        yield Deviation("excluded_after_look", len(labels), counts, after_look=True, at=look.get("at"))
    people = dataset.participants
    if marked := int((people["participant"].isin(previews) & (people["exclusion"] == "preview")).sum()):
        yield Deviation("previews_after_look", marked, after_look=True, at=look.get("at"))


def _labels_by_hand(dataset: Dataset, plan: Plan) -> dict[str, str]:
    return dataset.participants[by_hand(dataset, plan)].set_index("participant")["exclusion"].to_dict()


def settings_of(text: str) -> dict[str, Any]:
    """What a version says, however it is laid out or pairs its conditions. An invalid one says nothing."""
    try:
        plan = parse_plan(text, "")
    except InputError:
        return {}
    return plan.model_copy(update={"hypotheses": list(map(_in_one_order, plan.hypotheses))}).model_dump()


def _in_one_order(each: Hypothesis) -> Hypothesis:
    turned = re.sub(r":(\w+)-(\w+)", r":\2-\1", each.test)
    return each.turned_into(turned) if turned < each.test else each


def _changed(old: dict[str, Any], new: dict[str, Any]) -> tuple[str, ...]:
    return tuple(name for name in Plan.model_fields if old.get(name) != new.get(name))
