"""Runs a test, and records on its result who and what it used."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from analysis.stats.counts import chi_square
from analysis.stats.means import Groups
from analysis.stats.result import Basis, Outcome, Result, attempt

NO_DATA = "nobody in it has the data that the test needs"


def based(
    outcome: Outcome, model: str, sizes: Mapping[str, int], left_out: Mapping[str, str] | None = None
) -> Outcome:
    """A group of size 0 is left out, for want of data unless `left_out` says otherwise."""
    if not isinstance(outcome, Result):
        return outcome
    used = {name: int(size) for name, size in sizes.items() if size}
    empty = {name: NO_DATA for name in sizes if name not in used}
    return replace(outcome, basis=Basis(model, used, empty | dict(left_out or {})))


def on_groups(test: Callable[..., Result], groups: Groups, *arguments: float) -> Outcome:
    """The model takes the name of the function `test`."""
    sizes = {name: len(values) for name, values in groups.items()}
    return based(attempt(test, groups, *arguments), test.__name__, sizes)


def on_counts(table: pd.DataFrame, *if_one_column: str) -> Outcome:
    """The table's rows are the groups."""
    return based(attempt(chi_square, table, *if_one_column), "chi_square", table.sum(axis=1).to_dict())


def tally(groups: pd.Series, names: Sequence[str]) -> dict[str, int]:
    """The size of each named group, from one value per participant."""
    return groups.value_counts().reindex(names, fill_value=0).to_dict()
