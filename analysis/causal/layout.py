"""Plain-text tables for the terminal."""

from collections.abc import Sequence


def grid(rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns. The first row is the header; the first column names the rows."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def assignment(values: dict) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def named_lists(lists: dict[str, list[str]]) -> str:
    return grid([[name, ", ".join(items) or "(none)"] for name, items in lists.items()])
