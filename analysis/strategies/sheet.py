"""Reads what people have entered in a coding sheet."""

from pathlib import Path

import pandas as pd

from analysis.strategies.codes import STRATEGIES, parse_code
from analysis.strategies.matching import match_rows
from stimuli.errors import InputError
from stimuli.tables import Table, read_table

PROGRAM_COLUMNS = ["participant", "strategy_text", "suggested", "confidence", "review"]
CODE_COLUMNS = ["coder_1", "coder_2", "resolved"]
REQUIRED_COLUMNS = ["participant", "coder_1"]


def read_sheet(path: Path, suggestions: pd.DataFrame) -> pd.DataFrame:
    """The checked codes and any added columns, by participant.

    `suggestions` is indexed by participant and holds `strategy_text`, `suggested` and `confidence`.
    """
    table = read_table(path, REQUIRED_COLUMNS)
    participants = match_rows(table, suggestions["strategy_text"])
    codes = {name: _codes(table, name) for name in CODE_COLUMNS}
    added = {
        name: cells for name, cells in table.columns.items() if name not in PROGRAM_COLUMNS + CODE_COLUMNS
    }
    entered = pd.DataFrame(codes | added, index=participants, dtype="str")
    _refuse_renamed_coder(table, added)
    _refuse_overtyped_suggestions(table, suggestions.loc[participants], entered[CODE_COLUMNS])
    return entered


def _codes(table: Table, column: str) -> list[str | None]:
    codes: list[str | None] = [None] * len(table.rows)
    for position, cell in enumerate(table.columns.get(column, [])):
        try:
            codes[position] = parse_code(cell)
        except ValueError as error:
            raise InputError(f"{_place(table, position)}, column {column}: {error}.") from None
    return codes


def _refuse_renamed_coder(table: Table, added: dict[str, list[str]]) -> None:
    """A coder who heads the column with their own name would otherwise go uncounted."""
    if "coder_2" in table.columns:
        return
    for name, cells in added.items():
        if any(cells) and all(_code_or_text(cell) in STRATEGIES for cell in cells if cell):
            raise InputError(
                f"{table.path}: column {name!r} holds codes, and there is no coder_2. "
                "Rename it coder_2, or add an empty coder_2 column to leave these codes out."
            )


def _refuse_overtyped_suggestions(table: Table, suggestions: pd.DataFrame, codes: pd.DataFrame) -> None:
    """A correction typed over a suggestion would be lost.

    Its confidence gives it away: another version of the program would have changed that as well.
    """
    if not {"suggested", "confidence"} <= table.columns.keys():
        return
    rows = zip(
        table.columns["suggested"],
        table.columns["confidence"],
        suggestions["suggested"],
        suggestions["confidence"],
        codes.notna().any(axis="columns"),
        strict=True,
    )
    for position, (shown, shown_confidence, suggested, confidence, coded) in enumerate(rows):
        untouched = shown_confidence.replace(",", ".") == (f"{confidence:g}" if confidence > 0 else "")
        if untouched and not coded and shown and _code_or_text(shown) != suggested:
            raise InputError(
                f"{_place(table, position)}: the suggestion has been changed to {shown!r}. "
                "Enter that code under coder_1, where it counts."
            )


def _code_or_text(cell: str) -> str | None:
    try:
        return parse_code(cell)
    except ValueError:
        return cell


def _place(table: Table, position: int) -> str:
    return f"{table.path}, row {table.rows[position]}, participant {table.columns['participant'][position]!r}"
