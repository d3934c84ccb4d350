"""Whose row is whose, after a spreadsheet has retyped the sheet's IDs and texts."""

import re
from collections import defaultdict
from collections.abc import Container
from decimal import Decimal
from difflib import SequenceMatcher

import pandas as pd

from analysis.dataset.cells import Cells

_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?(e[-+]?[0-9]{1,3})?")
_LONGEST_RETYPED = len("falsch")  # spreadsheets turn "1/2" into "02-Jan" and "false" into "FALSCH"
_COMPARED_LETTERS = 200


def match_rows(sheet: Cells, texts: pd.Series) -> list[str]:
    """The participant in each row of `sheet`. `texts` holds the data's strategy texts, by participant."""
    alike: dict[Decimal | str, dict[str, str]] = defaultdict(dict)
    for participant, text in texts.items():
        alike[_as_retyped(participant)][participant] = text

    row_of: dict[str, int] = {}
    rows = zip(sheet.table.rows, sheet.text("participant"), sheet.text("strategy_text"), strict=True)
    for position, (row, name, text) in enumerate(rows):
        try:
            participant = _choose(name, text, alike[_as_retyped(name)], row_of)
        except ValueError as error:
            raise sheet.error(position, str(error)) from None
        if participant in row_of:
            raise sheet.error(position, f"row {row_of[participant]} is the same participant. Keep one row")
        row_of[participant] = row
    return list(row_of)


def _choose(name: str, text: str, candidates: dict[str, str], taken: Container[str]) -> str:
    """The candidate whose text this is. There are several when a study has both 007 and 7."""
    if not name:
        raise ValueError("the participant ID is empty. Fill it in or delete the row")
    if not candidates:
        raise ValueError(
            "the data have no such participant. Check that the sheet belongs to this study, and correct "
            "the ID. If the person has been removed from the data, delete the row"
        )
    fitting = [each for each, original in candidates.items() if original == text]
    fitting = fitting or [each for each, original in candidates.items() if _same_text(original, text)]
    if not fitting:
        raise ValueError(
            "the text is not the one in the data. The sheet may belong to another study, or one column may "
            "have been sorted alone. If the row is right, empty its strategy_text cell"
        )
    if len(fitting) == 1:
        return fitting[0]
    if name in fitting and name not in taken:
        return name
    raise ValueError(
        f"this ID is in the sheet twice, or a spreadsheet has retyped one of {', '.join(fitting)}. "
        "Format the cells as text and type the IDs again"
    )


def _as_retyped(name: str) -> Decimal | str:
    """What a spreadsheet leaves of an ID: 007 becomes 7, and 1e5 becomes 1,00E+05."""
    name = name.casefold()
    return Decimal(name.replace(",", ".")) if _NUMBER.fullmatch(name) else name


def _same_text(original: str, shown: str) -> bool:
    """Allow for lost accents, a corrected typo, a removed name, and a text that has since been erased."""
    a, b = (re.sub("[^a-z]", "", text.lower())[:_COMPARED_LETTERS] for text in (original, shown))
    if a == b or not a or not b or max(len(a), len(b)) <= _LONGEST_RETYPED:
        return True
    return SequenceMatcher(None, a, b, autojunk=False).ratio() >= 0.7
