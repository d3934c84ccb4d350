"""Reads what people have entered in a coding sheet, and refuses one whose codes would go uncounted."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from analysis.dataset.cells import Cells
from analysis.dataset.codes import STRATEGIES, parse_code
from analysis.strategies.sheet.matching import match_rows
from stimuli.errors import InputError
from stimuli.tables import read_table
from stimuli.tables.cells import BLANK

PROGRAM_COLUMNS = ["participant", "strategy_text", "suggested", "confidence", "review"]
CODE_COLUMNS = ["coder_1", "coder_2", "resolved"]
COLUMNS = PROGRAM_COLUMNS + CODE_COLUMNS
REQUIRED = ["participant", "coder_1"]


def read_sheet(path: Path, suggestions: pd.DataFrame) -> pd.DataFrame:
    """The checked codes, then any added columns, by participant.

    `suggestions` is indexed by participant and holds `strategy_text`, `suggested` and `confidence`.
    """
    sheet = _cells(path)
    participants = match_rows(sheet, suggestions["strategy_text"])
    codes = pd.DataFrame({name: sheet.parsed(name, _code, "str") for name in CODE_COLUMNS})
    added = {name: sheet.text(name) for name in sheet.table.columns if name not in COLUMNS}
    for name, cells in added.items():
        if "coder_2" not in sheet and _holds_codes(cells):
            raise InputError(
                f"{path}: the column {name} holds codes, and there is no coder_2. "
                "Rename it coder_2, or add an empty coder_2 column to leave these codes out."
            )
    sheet.refuse(
        _overtyped(sheet, suggestions.loc[participants].set_axis(sheet.index)) & codes.isna().all(axis=1),
        "the suggestion has been changed to {suggested!r}. Enter that code under coder_1, where it counts",
    )
    return pd.DataFrame(dict(codes.items()) | added).set_axis(pd.Index(participants, dtype="str"))


def disagreements(codes: pd.DataFrame) -> pd.Series:
    """True where the two coders differ and nobody has filled in `resolved`."""
    both = codes["coder_1"].notna() & codes["coder_2"].notna()
    return both & (codes["coder_1"] != codes["coder_2"]) & codes["resolved"].isna()


def refuse_further_coders(path: Path, entered: pd.DataFrame) -> None:
    """Codes under a heading such as coder_3 look as if they counted."""
    for name, cells in entered.drop(columns=CODE_COLUMNS).filter(regex=r"^(coder_?\d+|strategy)$").items():
        if _holds_codes(cells):
            raise InputError(
                f"{path}: the column {name} holds codes, but only coder_1, coder_2 and resolved count. "
                f"Move the codes there, or rename the column {name}_notes to leave them out."
            )


def _cells(path: Path) -> Cells:
    table = read_table(path, REQUIRED)
    # "Coder2" is coder_2.
    absent = {name.replace("_", ""): name for name in COLUMNS if name not in table.columns}
    columns = {absent.get(name, name): cells for name, cells in table.columns.items()}
    return Cells(replace(table, columns=columns))


def _code(text: str) -> str | None:
    return None if text in BLANK else parse_code(text)


def _code_or_text(text: str) -> str | None:
    try:
        return _code(text)
    except ValueError:
        return text


def _holds_codes(cells: pd.Series) -> bool:
    filled = {_code_or_text(cell) for cell in set(cells)} - {None}
    return bool(filled) and filled <= set(STRATEGIES)


def _overtyped(sheet: Cells, suggestions: pd.DataFrame) -> pd.Series:
    """A suggestion that changed while its confidence did not. A newer program would have changed both."""
    shown = sheet.parsed("suggested", _code_or_text, "str")
    same_confidence = sheet.text("confidence").map(_digits) == suggestions["confidence"].map(_digits)
    return shown.notna() & (shown != suggestions["suggested"]) & same_confidence


def _digits(number: object) -> str:
    """Depending on its language, a spreadsheet saves 0.975 as 0,975 or 975."""
    return re.sub(r"\D", "", str(number)).strip("0")
