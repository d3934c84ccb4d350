"""Where a time limit, and not what people chose, could have made a result."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from analysis.findings.battery import Tested
from analysis.findings.caveat import Caveat, Kind
from analysis.findings.confirmatory import ON_ANSWERS, confirmatory_tests
from analysis.findings.measures import Sample
from analysis.findings.topics import on_times
from analysis.stats.result import Outcome, TestId, direction

ON_CHOICES = ON_ANSWERS.keys() - {"rt", "timeouts"}
MANY = 0.05  # without this share of the slowest trials, a mean time is too low by about as much


def hard(study: Tested) -> Iterator[Caveat]:
    missed = ~study.trials["answered"]
    if not missed.any():
        return
    cells = _cells(study, missed)
    if tests := tuple(recounted(study)):
        mixed = (TestId("mixed", *id.groups, block=id.block) for id in tests if id.family == "accuracy")
        yield _at_worst(study, "timeouts", (*tests, *filter(study.results.get, mixed)), cells, True)
    tests = _on_times(study, *cells.loc[cells["count"] > 0, "block"])
    unlike = any(_limits_differ(study, block) for block in cells.loc[cells["share"] >= MANY, "block"])
    yield Caveat("censored", tests, count=int(missed.sum()), total=len(missed), decisive=unlike)


def soft(study: Tested) -> Iterator[Caveat]:
    """A late choice counts, but its time does not."""
    cells = _cells(study, study.trials["timed_out"] & study.trials["answered"])
    for block, own in cells[cells["share"] >= MANY].groupby("block", sort=False):
        yield _at_worst(study, "late", _on_times(study, block), own, _limits_differ(study, block))


def recounted(study: Tested) -> dict[TestId, list[Outcome]]:
    """With every timeout as a correct choice, and as a wrong one: the tests whose conclusion changes.

    Regret takes slowness for error. So does accuracy, if correct choices take longer and are cut off more.
    """
    results, trials = study.families(*ON_CHOICES), study.dataset.trials
    made = trials["answered"]
    as_correct = trials.assign(correct=trials["correct"].where(made, 1), regret=trials["regret"] * made)
    others = [
        confirmatory_tests(Sample(replace(study.dataset, trials=each), study.coding), results)
        for each in (as_correct.assign(answered=True), trials.assign(answered=True))
    ]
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


def _on_times(study: Tested, *blocks: str) -> tuple[TestId, ...]:
    marked = bool(study.intent and study.intent.trials["block"].isin(blocks).any())
    return tuple(
        id
        for id in study.results
        if on_times(id) and id.block in ("", *blocks) and (marked or id.family != "countering_cost")
    )


def _limits_differ(study: Sample, block: str) -> bool:
    return len({(it.time_limit_s, it.hard) for it in study.dataset.every_block if it.name == block}) > 1
