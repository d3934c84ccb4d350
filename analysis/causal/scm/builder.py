"""Turns the variables of a file into a model."""

from difflib import get_close_matches
from math import prod
from typing import Any

import numpy as np

from analysis.causal.scm.formula import Formula
from analysis.causal.scm.model import Model, Value, Variable, causal_order
from analysis.causal.scm.schema import ModelFile, VariableEntry, blame
from stimuli.errors import InputError

MAX_TABLE = 1_000_000
MAX_PARENTS = 20
MAX_VALUES = 1000
MAX_TEXT = 100


def build_model(file: ModelFile) -> Model:
    """A decision with no mechanism gets a placeholder, which always picks its first value."""
    if not file.variables:
        raise InputError("There are no variables. Give each one a table, such as [variables.X].")
    parents = {}
    for name, entry in file.variables.items():
        with blame(f"variables.{name}"):
            parents[name] = _parents(entry)
            for parent in parents[name]:
                check_known(parent, list(file.variables))
    built: dict[str, Variable] = {}
    for name in causal_order(parents):
        entry = file.variables[name]
        with blame(f"variables.{name}"):
            if len(entry.mechanisms) > 1 or not (entry.mechanisms or name == file.decision):
                raise InputError("Give exactly one of formula, chance and probabilities.")
            built[name] = _variable(name, entry, [built[parent] for parent in parents[name]])
            _check_size(sum(variable.table.size for variable in built.values()))
    return Model(built.values())


def check_known(name: str, known: list[str]) -> None:
    if name not in known:
        guess = [other for other in known if other.lower() == name.lower()] or get_close_matches(name, known)
        cure = f"Did you mean {guess[0]!r}?" if guess else f"The known names are {', '.join(known[:30])}."
        raise InputError(f"{name!r} is unknown. {cure}")


def _parents(entry: VariableEntry) -> tuple[str, ...]:
    used = () if entry.formula is None else Formula(entry.formula).names
    parents = used if entry.parents is None else tuple(entry.parents)
    if missing := [name for name in used if name not in parents]:
        raise InputError(f"The formula uses {missing[0]}. Add it to parents, or leave parents out.")
    if len(parents) > MAX_PARENTS:
        raise InputError(f"The limit is {MAX_PARENTS} parents. Combine some in a variable of their own.")
    if len(set(parents)) < len(parents):
        raise InputError("A parent is listed twice. Keep one.")
    return parents


def _variable(name: str, entry: VariableEntry, parents: list[Variable]) -> Variable:
    shape = tuple(len(parent.values) for parent in parents)
    values = (0, 1) if entry.values is None else _values(entry.values)
    _check_size(prod(shape) * len(values))
    if entry.formula is not None:
        values, table = _tabulate(Formula(entry.formula), parents, None if entry.values is None else values)
    elif entry.chance is not None:
        if len(values) != 2:
            raise InputError("chance is for a variable with two values. Use probabilities.")
        chance = _table(entry.chance, "chance", [(p.name, len(p.values)) for p in parents])
        table = np.stack([1 - chance, chance], axis=-1)
    elif entry.probabilities is not None:
        axes = [(p.name, len(p.values)) for p in parents] + [(name, len(values))]
        table = _table(entry.probabilities, "probabilities", axes)
        _check_totals(table, parents)
    else:
        table = np.broadcast_to(np.arange(len(values)) == 0, (*shape, len(values)))
    return Variable(name, values, tuple(parent.name for parent in parents), table)


def _check_size(entries: int) -> None:
    if entries > MAX_TABLE:
        raise InputError(f"The tables pass the limit of {MAX_TABLE:,} entries. Use fewer parents or values.")


def _values(given: list[Any]) -> tuple[Value, ...]:
    if not 0 < len(given) <= MAX_VALUES:
        raise InputError(
            f"A variable takes from 1 to {MAX_VALUES:,} values, and this one has {len(given):,}."
        )
    numbers = all(isinstance(value, int | float) and abs(value) < 1e15 for value in given)
    if not numbers and not all(isinstance(value, str) and len(value) <= MAX_TEXT for value in given):
        raise InputError(f"Values must be all numbers (below 1e15), or all text of up to {MAX_TEXT} letters.")
    values = tuple(int(value) if numbers and value == int(value) else value for value in given)
    if len(set(values)) < len(values):
        raise InputError("A value is listed twice. Keep one.")
    return values


def _tabulate(
    formula: Formula, parents: list[Variable], values: tuple[Value, ...] | None
) -> tuple[tuple[Value, ...], np.ndarray]:
    grids = np.meshgrid(*(_array(parent.values) for parent in parents), indexing="ij", sparse=True)
    result = formula.apply({parent.name: grid for parent, grid in zip(parents, grids, strict=True)})
    result = np.broadcast_to(result, [len(parent.values) for parent in parents])
    found = _values(np.unique(result).tolist())
    values = values or found
    if strays := [value for value in found if value not in values]:
        raise InputError(f"The formula can give {strays[0]!r}. Add it to values, or leave values out.")
    _check_size(result.size * len(values))
    return values, result[..., None] == _array(values)


def _array(values: tuple[Value, ...]) -> np.ndarray:
    return np.array(values, dtype=str if isinstance(values[0], str) else float)


def _table(nested: Any, place: str, axes: list[tuple[str, int]]) -> np.ndarray:
    """Nested lists of probabilities, with one level for each of `axes`."""
    if not axes:
        if isinstance(nested, bool) or not isinstance(nested, int | float) or not 0 <= nested <= 1:
            cure = (
                "Each level of lists needs a name in parents."
                if isinstance(nested, list)
                else "Write it as 0.25."
            )
            raise InputError(f"{place} must be a number from 0 to 1, not {repr(nested)[:40]}. {cure}")
        return np.array(float(nested))
    name, length = axes[0]
    if not isinstance(nested, list) or len(nested) != length:
        raise InputError(f"{place} must be a list of {length} items, one for each of the values of {name}.")
    return np.array([_table(item, f"{place}, item {n}", axes[1:]) for n, item in enumerate(nested, 1)])


def _check_totals(table: np.ndarray, parents: list[Variable]) -> None:
    totals = table.sum(axis=-1)
    # The tolerance lets thirds be written as 0.333; the model then scales them up.
    for row in np.argwhere(np.abs(totals - 1) > 1.001e-3)[:1]:
        where = ", ".join(
            f"{parent.name} = {parent.values[n]}" for parent, n in zip(parents, row, strict=True)
        )
        raise InputError(
            f"The probabilities{f' for {where}' if where else ''} add up to {totals[tuple(row)]:g}. "
            "Make them add up to 1."
        )
