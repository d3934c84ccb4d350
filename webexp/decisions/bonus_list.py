"""The `id,amount` list that Prolific's bulk bonus box takes. It has no header, so it is not a table."""

import re
from collections.abc import Container
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.text import read_text
from webexp.study.money import cents, plain

_AMOUNT = re.compile(r"[$£€]?\s*([-+]?(?:\d{1,6}(?:[.,]\d{1,2})?|[.,]\d{1,2}))\s*[$£€]?")
# IDs hold no separator, so the first one ends the ID and a later comma is a decimal comma.
_SEPARATOR = re.compile(r"[,;\t|]")


@dataclass(frozen=True)
class Line:
    recruiter_id: str
    cents: int
    place: str = ""


def format_list(lines: list[Line]) -> str:
    return "".join(f"{line.recruiter_id},{plain(line.cents)}\n" for line in lines)


def parse_amount(text: str) -> int | None:
    amount = _AMOUNT.fullmatch(text.strip())
    return cents(Decimal(amount[1].replace(",", "."))) if amount else None


class SavedList:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError(f"{path} is a workbook. Name the text file that `webexp bonuses` printed.")
        self.path, self.text = path, read_text(path)
        self.saved_by = path.stat().st_mtime + 2  # some disks round down to 2 s

    def lines(self, known_ids: Container[str]) -> list[Line]:
        lines: dict[str, Line] = {}
        for number, text in enumerate(self.text.replace('"', "").splitlines(), start=1):
            name, *rest = (cell.strip(" \xa0,;\t|") for cell in _SEPARATOR.split(text, maxsplit=1))
            place, amount = f"{self.path}, line {number}", parse_amount("".join(rest))
            names_someone = name in known_ids or name.partition(" ")[0] in known_ids
            if not (name or any(rest)) or not (lines or names_someone or amount):
                continue  # an empty row, or a heading
            if amount is None or amount <= 0:
                raise InputError(f"{place}: expected an ID and an amount above zero, such as abc123,0.31.")
            if name not in known_ids:
                raise InputError(
                    f"{place}: nobody in this study has the ID {name!r}. Use the list as it was printed: "
                    "a spreadsheet can change IDs, such as 007 to 7."
                )
            if name in lines:
                raise InputError(f"{place}: {name} is listed twice. Mark one list at a time.")
            lines[name] = Line(name, amount, place)
        if not lines:
            raise InputError(f"{self.path} has no `id,amount` lines. Name a list from `webexp bonuses`.")
        return list(lines.values())
