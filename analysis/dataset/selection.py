"""Whom one report covers: those who took the latest task, or the designs that were asked for."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import accumulate

from analysis.dataset.blocks import Block
from analysis.dataset.dataset import Dataset
from analysis.dataset.study import Study
from stimuli.errors import InputError


def select(dataset: Dataset, asked: Sequence[str] = ()) -> Dataset:
    """A condition's name means nothing across tasks, so unlike tasks are pooled only when `asked`."""
    taken, came = [design["id"] for design in dataset.designs], _arrivals(dataset)
    if unknown := [id for id in asked if id not in taken]:
        cure = (
            f"Choose one of {', '.join(taken)}" if taken else "They name no designs, so leave the option out"
        )
        raise InputError(f"Nobody in these data took the design {unknown[0]!r}. {cure}.")
    if dataset.study and taken:
        dataset = replace(dataset, study=_without_previewed(dataset.study, taken))
    analysed = set(dataset.randomised.query("exclusion == ''")["design"])
    latest = [id for id in came if id in analysed] or came
    others = [id for id in taken if not any(_same_task(dataset, id, each) for each in asked or latest[-1:])]
    if asked or others:
        dataset = _only(dataset, [id for id in taken if (id in asked if asked else id not in others)])
    dataset = replace(dataset, asked_for=bool(asked), other_tasks=others)
    return _with_own_record(dataset, came) if others else dataset


def _without_previewed(study: Study, taken: list[str]) -> Study:
    """A design that was only previewed has no say in what a question means, or in which tests there are."""
    return study | {"designs": [each for each in study.get("designs", []) if each["id"] in taken]}


def _same_task(dataset: Dataset, *designs: str) -> bool:
    """A condition may come or go, but those that both designs have must have the same blocks and rules."""
    described = all(block.time_limit_s for block in dataset.every_block)
    one, other = (
        {
            name: _task(blocks, described)
            for (design, name), blocks in dataset.schedules.items()
            if design == id
        }
        for id in designs
    )
    alike = all(one[name] == other[name] for name in one.keys() & other.keys())
    return alike and not set(one.values()).isdisjoint(other.values())


def _task(blocks: tuple[Block, ...], described: bool) -> Hashable:
    """Without a study.json a deadline shows only if someone missed it, and designs may counterbalance."""
    several = len(blocks) > 1
    rules = [(block.name * several, block.reward) for block in blocks]
    further = [(it.trials * several, it.feedback, it.hard and it.time_limit_s) for it in blocks]
    return (*rules, *further) if described else frozenset(rules)


def _arrivals(dataset: Dataset) -> list[str]:
    """Each person's design, in the order in which they came, or else in the order of the designs."""
    counts = dataset.randomised["design"].value_counts()
    in_order = [design["id"] for design in dataset.designs for _ in range(counts[design["id"]])]
    runs = (dataset.study or {}).get("arrivals", [])
    return [id for id, count in runs for _ in range(min(count, counts.get(id, 0)))] or in_order


def _only(dataset: Dataset, ids: list[str]) -> Dataset:
    kept = dataset.participants["design"].isin(ids)
    people, trials = dataset.participants[kept], dataset.trials
    schedules = {key: blocks for key, blocks in dataset.schedules.items() if key[0] in ids}
    if study := dataset.study:
        # The last design has the last word on the title, and on what a question means.
        designs = sorted(study.get("designs", []), key=lambda design: design["id"] in ids)
        title = designs[-1].get("title") if designs else None
        study = study | {"designs": designs} | ({"title": title} if title else {})
    return replace(
        dataset,
        participants=people.reset_index(drop=True),
        trials=trials[trials["participant"].isin(people["participant"])].reset_index(drop=True),
        conditions=[name for name in dataset.conditions if any(name == key[1] for key in schedules)],
        study=study,
        schedules=schedules,
        other_designs=dataset.participants[~kept],
    )


def _with_own_record(dataset: Dataset, came: list[str]) -> Dataset:
    """The history as if nobody had taken another task, and the plan that this task ran under."""
    if not (dataset.study and dataset.history):
        return dataset
    own = list(accumulate((id not in dataset.other_tasks for id in came), initial=0))
    history = [
        each | {"consented": own[min(each.get("consented", 0), len(came))]} for each in dataset.history
    ]
    if came[-1] in dataset.other_tasks:
        history = [each for each in history if each["kind"] != "plan" or each["consented"] < own[-1]]
        plans = [each.get("text") for each in history if each["kind"] == "plan"]
        dataset = replace(dataset, plan_text=plans[-1] if plans else None)
    return replace(dataset, study=(dataset.study or {}) | {"history": history})
