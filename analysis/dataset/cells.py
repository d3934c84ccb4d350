"""Turns a table's text into typed columns, and refuses a bad cell by its place."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from stimuli.errors import InputError
from stimuli.tables import Table, parse_flag
from stimuli.tables.cells import BLANK, R_GAP, is_missing


class Cells:
    """Columns share one index: each record's position in the table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.index = pd.RangeIndex(len(table.rows))

    def __contains__(self, column: str) -> bool:
        return column in self.table.columns

    def error(self, position: int, problem: str) -> InputError:
        who = self.text("participant")[position]
        place = f"row {self.table.rows[position]}" + (f", participant {who}" if who else "")
        return InputError(f"{self.table.path}, {place}: {problem.rstrip('.')}.")

    def refuse(self, bad: pd.Series, problem: str) -> None:
        """Stop at the first record that is `bad`. In `problem`, {column} stands for that record's cell."""
        if bad.any():
            position = bad[bad].index.min()
            cells = {name: column[position] for name, column in self.table.columns.items()}
            raise self.error(position, problem.format_map(cells))

    def refuse_misnamed(self, column: str, pattern: str) -> None:
        """For an optional column that changes the results: a near miss must not pass for its absence."""
        for name in self.table.columns:
            if column not in self and re.fullmatch(pattern, name):
                raise InputError(
                    f"{self.table.path} has a column {name!r} but no {column!r}. Rename it to {column!r} "
                    "to use it, or to something unlike that to ignore it."
                )

    def text(self, column: str) -> pd.Series:
        return pd.Series(self.table.columns.get(column, ""), index=self.index, dtype="str")

    def answers(self, column: str) -> pd.Series:
        """Text without the NA that R writes for an empty cell.

        R leaves no cell empty, so an NA was typed if its column has one, or is alone in a table that has one.
        """
        text = self.text(column)
        nearby = self.table.columns.values() if (text == R_GAP).sum() == 1 else [text.tolist()]
        return text if any("" in cells for cells in nearby) else text.replace(R_GAP, "")

    def parsed(self, column: str, parse: Callable[[str], object], dtype: str) -> pd.Series:
        """Parse each distinct text once. An absent column reads as empty cells."""
        codes, texts = self.text(column).factorize()
        values = []
        for code, text in enumerate(texts.tolist()):
            try:
                values.append(parse(text))
            except ValueError as error:
                raise self.error(int(np.argmax(codes == code)), f"in column {column}, {error}") from None
        return pd.Series(values, dtype=dtype).take(codes).set_axis(self.index)

    def numbers(self, column: str, low: float, high: float = np.inf) -> pd.Series:
        def parse(text: str) -> float:
            if is_missing(text):
                return np.nan
            if not low <= (value := self.table.number(text)) <= high:
                limits = f"from {low:,.0f} to {high:,.0f}" if high < np.inf else f"of {low:,.0f} or more"
                raise ValueError(f"{text} is impossible. Give a number {limits}")
            return value

        return self.parsed(column, parse, "float")

    def flags(self, column: str) -> pd.Series:
        return self.parsed(column, lambda text: text not in BLANK and parse_flag(text), "bool")
