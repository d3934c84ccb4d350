"""Finds a study's plan, and refuses one whose tests, flags or questions the study does not have."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from analysis.dataset import published
from analysis.dataset.blocks import described_blocks
from analysis.dataset.dataset import Dataset
from analysis.findings.plan.answers import unfit_names
from stimuli.errors import InputError
from stimuli.plan.choices import Choices, eligible, in_report_order, why_untestable
from stimuli.plan.file import Hypothesis, Plan, parse_plan, read_plan
from stimuli.plan.ids import TestId
from stimuli.support.toml import Location

_OWN = "plan.toml in the data folder"


def plan_for(dataset: Dataset, path: Path | str | None = None) -> Plan | None:
    """The plan in `path`, or else the data folder's own, if it has one."""
    plan = _paired_as_the_data(_read(dataset, path), dataset)
    if plan.is_empty:
        return None
    # The starting plan stays in studies whose conditions were renamed. That must not stop their report,
    # which says instead that the condition is missing.
    tolerated = [] if path else eligible(published.CONDITIONS, [])
    plan.refuse(_misfits(plan, dataset, tolerated))
    return plan


def with_fitting_plan(dataset: Dataset) -> Dataset:
    """A plan that was rewritten for a design which nobody has taken yet gives way to an earlier one."""
    stored = [event for event in dataset.history or [] if event["kind"] == "plan"]
    versions = ["", *(event.get("text", "") for event in stored)]
    untaken = (dataset.study or {}).get("untaken")
    if not untaken or versions[-1] != dataset.plan_text:
        return dataset
    _read(dataset, None)  # one that cannot be read may say who refused, so nothing stands in for it
    # No further back than the version that the last person came under.
    everyone = dataset.consented
    later = sum(event.get("consented", 0) >= everyone for event in stored)
    since = versions[-later - 1 :]
    for text in since[:1] * (untaken == "task") + since[::-1]:
        with suppress(InputError):
            if not _misfits(_paired_as_the_data(parse_plan(text, _OWN), dataset), dataset):
                return replace(dataset, plan_text=text, plan_is_earlier=text != dataset.plan_text)
    return dataset


def refuse_the_untestable(plan: Plan, dataset: Dataset) -> None:
    """Before a study: the hypotheses that its latest settings would keep any data from testing."""
    ids = planned_ids(plan, dataset)
    for design in (dataset.study or {}).get("designs", [])[-1:]:
        causes: dict[str, str] = {
            id: why_untestable(id, [described_blocks(design, name) for name in id.groups])
            for id in ids.values()
        }
        plan.refuse(plan.at_tests(causes))


def in_planned_order(dataset: Dataset, path: Path | str | None = None) -> Dataset:
    """Where no study.json orders the study's own conditions, they pair as the plan has them."""
    if (dataset.study or {}).get("conditions"):
        return dataset
    pairs = {each.test.partition("@")[0].partition(":")[2] for each in _read(dataset, path).hypotheses}
    order = [name for name in dataset.conditions if name in published.CONDITIONS]
    while rest := [name for name in dataset.conditions if name not in order]:
        free = (name for name in rest if not any(f"{other}-{name}" in pairs for other in rest))
        order.append(next(free, rest[0]))
    return replace(dataset, conditions=order)


def planned_ids(plan: Plan, dataset: Dataset) -> dict[str, TestId]:
    """By hypothesis, for a plan that `plan_for` gave."""
    choices, tolerated = _choices(dataset), {str(id): id for id in eligible(published.CONDITIONS, [])}
    return {each.name: choices.find(each.test) or tolerated[each.test] for each in plan.hypotheses}


def _read(dataset: Dataset, path: Path | str | None) -> Plan:
    return read_plan(path) if path else parse_plan(dataset.plan_text or "", _OWN)


def _paired_as_the_data(plan: Plan, dataset: Dataset) -> Plan:
    """A plan follows its design's order, and after an edit in mid-study the data may have another."""
    choices, designs = _choices(dataset), (dataset.study or {}).get("designs", [])
    orders = (in_report_order([each["name"] for each in one.get("conditions", [])]) for one in designs)
    pairs = {pair for order in orders for pair in combinations(order, 2)}

    def paired(each: Hypothesis) -> Hypothesis:
        id = choices.find(each.test)
        return each.turned_into(id) if id and id != each.test and id.turned.groups in pairs else each

    hypotheses = list(map(paired, plan.hypotheses))
    return plan if hypotheses == plan.hypotheses else plan.model_copy(update={"hypotheses": hypotheses})


def _misfits(plan: Plan, dataset: Dataset, tolerated: Sequence[TestId] = ()) -> dict[Location, str]:
    choices = _choices(dataset)
    tests = {
        each.test: choices.why_unfit(each.test) for each in plan.hypotheses if each.test not in tolerated
    }
    return _unknown_flags(plan, dataset) | unfit_names(plan, dataset) | plan.at_tests(tests)


def _unknown_flags(plan: Plan, dataset: Dataset) -> dict[Location, str]:
    cure = f"choose from {', '.join(dataset.flags)}" if dataset.flags else "they have no flags, so write []"
    unknown = ", ".join(repr(flag) for flag in plan.exclude.flags if flag not in dataset.flags)
    return {("exclude", "flags"): f"these data have no flag {unknown}; {cure}"} if unknown else {}


def _choices(dataset: Dataset) -> Choices:
    """Those of the whole study, also where one design is analysed; those that measure intent; its blocks."""
    study, people = dataset.study or {}, dataset.participants
    others = [] if dataset.other_designs is None else sorted(set(dataset.other_designs["condition"]) - {""})
    ordered = in_report_order(dict.fromkeys([*study.get("conditions", []), *dataset.conditions, *others]))

    reporters = dataset.trials.loc[dataset.trials["intent"].notna(), "participant"]
    asked = set(people.loc[people["participant"].isin(reporters), "condition"])
    blocks = dataset.blocks if len(dataset.blocks) > 1 else []
    for design in study.get("designs", []):
        for name in (each["name"] for each in design.get("conditions", [])):
            own = described_blocks(design, name)
            asked |= {name for block in own if block.measure_intent}
            blocks += [block.name for block in own if len(own) > 1]
    return Choices(ordered, [name for name in ordered if name in asked], list(dict.fromkeys(blocks)))
