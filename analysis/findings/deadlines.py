"""Where a time limit, and not what people chose, could have made a result."""

from collections.abc import Collection, Iterator

import pandas as pd

from analysis.dataset.blocks import Block
from analysis.findings.battery import Tested
from analysis.findings.caveat import Caveat, Kind
from analysis.findings.confirmatory import ON_CHOICES, confirmatory_tests
from analysis.findings.measures import Sample
from analysis.findings.topics import on_times
from analysis.stats.result import Outcome, direction
from stimuli.plan.ids import TestId

MANY = 0.05  # without this share of the slowest trials, a mean time is too low by about as much


def hard(study: Tested) -> Iterator[Caveat]:
    missed = ~study.trials["answered"]
    if not missed.any():
        return
    cells = _cells(study, missed)
    if tests := tuple(recounted(study)):
        mixed = (TestId("mixed", *id.groups, block=id.block) for id in tests if id.family == "accuracy")
        yield _at_worst(study, "timeouts", (*tests, *filter(study.results.get, mixed)), cells, True)
    timed = [name for name in study.conditions if any(block.hard for block in _blocks(study, [name]))]
    where = () if timed == study.conditions else tuple(timed)
    for decisive, tests in _on_times(study, cells[cells["count"] > 0]).items():
        yield Caveat("censored", tests, where, int(missed.sum()), len(missed), decisive)


def soft(study: Tested) -> Iterator[Caveat]:
    """A late choice counts, but its time does not."""
    cells = _cells(study, study.trials["timed_out"] & study.trials["answered"])
    for _, own in cells[cells["share"] >= MANY].groupby("block", sort=False):
        for decisive, tests in _on_times(study, own).items():
            yield _at_worst(study, "late", tests, own, decisive)


def recounted(study: Tested) -> dict[TestId, list[Outcome]]:
    """The tests whose two-sided result changes with the timeouts counted another way, under each way."""
    results = study.families(*ON_CHOICES)
    others = [confirmatory_tests(each, results) for each in study.recounted.values()]
    return {
        id: [each[id] for each in others]
        for id, result in results.items()
        if study.ran_together(id.groups) and any(direction(each[id]) != direction(result) for each in others)
    }


def _cells(study: Sample, cut: pd.Series) -> pd.DataFrame:
    groups = cut.groupby([study.trials["block"], study.trials["condition"]], sort=False)
    return groups.agg(count="sum", total="size", share="mean").reset_index()


def _at_worst(
    study: Sample, kind: Kind, tests: tuple[TestId, ...], cells: pd.DataFrame, decisive: bool
) -> Caveat:
    """It names the block and condition in which the limit cut off most."""
    worst = cells.loc[cells["share"].idxmax()]
    block = worst["block"] if study.blocks else ""
    return Caveat(
        kind, tests, (worst["condition"],), int(worst["count"]), int(worst["total"]), decisive, block
    )


def _on_times(study: Tested, cut: pd.DataFrame) -> dict[bool, tuple[TestId, ...]]:
    """The tests of times that take in a `cut` cell, by whether unlike limits could make their result."""
    found: dict[bool, tuple[TestId, ...]] = {}
    for id in filter(on_times, study.results):
        compared = [name for name in id.groups if name in study.conditions] or study.conditions
        own = cut[cut["condition"].isin(compared) & ((cut["block"] == id.block) | (not id.block))]
        if id.family == "countering_cost":
            own = own[own["block"].isin(study.intent.trials["block"] if study.intent else [])]
        if len(own):
            unlike = any(_limits_differ(study, compared, it) for it in own.loc[own["share"] >= MANY, "block"])
            found[unlike] = (*found.get(unlike, ()), id)
    return found or {False: ()}


def _limits_differ(study: Sample, conditions: Collection[str], block: str) -> bool:
    return len({(it.time_limit_s, it.hard) for it in _blocks(study, conditions) if it.name == block}) > 1


def _blocks(study: Sample, conditions: Collection[str]) -> Iterator[Block]:
    return (it for (_, name), own in study.dataset.schedules.items() if name in conditions for it in own)
