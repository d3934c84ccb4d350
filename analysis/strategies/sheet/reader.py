"""Reads what people have entered in a coding sheet."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from analysis.dataset.cells import Cells
from analysis.dataset.codes import STRATEGIES, parse_code
from analysis.strategies.sheet.matching import match_rows
from stimuli.tables import read_table
from stimuli.tables.cells import BLANK

SUGGESTION_COLUMNS = ["suggested", "confidence"]
CODE_COLUMNS = ["coder_1", "coder_2", "resolved"]
COLUMNS = ["participant", "strategy_text", *SUGGESTION_COLUMNS, "review", *CODE_COLUMNS]
REQUIRED = ["participant", "coder_1"]


@dataclass(frozen=True)
class Entries:
    """Each is indexed by participant."""

    codes: pd.DataFrame  # CODE_COLUMNS, checked
    added: pd.DataFrame  # the columns that people added, as text
    texts: pd.Series  # the strategy texts as the sheet shows them


def read_sheet(path: Path, suggestions: pd.DataFrame) -> Entries:
    """`suggestions` is indexed by participant and holds `strategy_text`, `suggested` and `confidence`."""
    sheet = _cells(path)
    participants = pd.Index(match_rows(sheet, suggestions["strategy_text"]), dtype="str")
    codes = pd.DataFrame({name: sheet.parsed(name, _code, "str") for name in CODE_COLUMNS})
    added = {name: sheet.text(name) for name in sheet.table.columns if name not in COLUMNS}
    cure = "Enter that code under coder_1, where it counts"
    sheet.refuse(
        _overtyped(sheet, suggestions.loc[participants].set_axis(sheet.index)) & codes.isna().all(axis=1),
        f"the suggestion has been changed to {{suggested!r}}. {cure}",
    )
    for name in ("confidence", "review"):
        sheet.refuse(sheet.parsed(name, is_code, "bool"), f"{{{name}!r}} stands under {name}. {cure}")
    return Entries(
        codes.set_axis(participants),
        pd.DataFrame(added, sheet.index).set_axis(participants),
        sheet.answers("strategy_text").set_axis(participants),
    )


def disagreements(codes: pd.DataFrame) -> pd.Series:
    """True where the two coders differ and nobody has filled in `resolved`."""
    both = codes["coder_1"].notna() & codes["coder_2"].notna()
    return both & (codes["coder_1"] != codes["coder_2"]) & codes["resolved"].isna()


def is_code(text: str) -> bool:
    return _code_or_text(text) in STRATEGIES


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


def _overtyped(sheet: Cells, suggestions: pd.DataFrame) -> pd.Series:
    """A suggestion that changed while its confidence did not.

    In another version's sheet most confidences differ, and one that agrees does so by chance.
    """
    shown = sheet.parsed("suggested", _code_or_text, "str")
    same_confidence = sheet.text("confidence").map(_digits) == suggestions["confidence"].map(_digits)
    same_version = same_confidence[shown.notna()].mean() > 0.5
    return shown.notna() & (shown != suggestions["suggested"]) & same_confidence & same_version


def _digits(number: object) -> str:
    """Depending on its language, a spreadsheet saves 0.975 as 0,975 or 975."""
    return re.sub(r"\D", "", str(number)).strip("0")
