"""Plain-text tables for the terminal."""

from collections.abc import Sequence
from textwrap import indent

from tabulate import simple_separated_format, tabulate

_THREE_SPACES = simple_separated_format("   ")


def grid(rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns, with each cell as it was written."""
    return indent(tabulate(rows, tablefmt=_THREE_SPACES, disable_numparse=True), "  ")


def assignment(values: dict) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def named_lists(lists: dict[str, list[str]]) -> str:
    return grid([[name, ", ".join(items) or "(none)"] for name, items in lists.items()])
