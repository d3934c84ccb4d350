"""The `id,amount` list that Prolific's bulk bonus box takes. It has no header, so it is not a table."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from stimuli.errors import InputError
from stimuli.text import read_text
from webexp.money import cents, plain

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


def read_list(path: Path) -> list[Line]:
    lines: dict[str, Line] = {}
    for number, text in enumerate(read_text(path).splitlines(), start=1):
        cells = [cell.strip(" \xa0,;\t|") for cell in _SEPARATOR.split(text.replace('"', ""), maxsplit=1)]
        is_heading = (
            not lines and (len(cells) == 1 or not re.search(r"\d", cells[1])) and not _looks_listed(cells)
        )
        if not any(cells) or is_heading:
            continue
        place, amount = f"{path}, line {number}", parse_amount(cells[-1])
        if len(cells) == 1 or amount is None or amount <= 0:
            raise InputError(f"{place}: expected an ID and an amount above zero, such as abc123,0.31.")
        if cells[0] in lines:
            raise InputError(f"{place}: {cells[0]} is listed twice. Mark one list at a time.")
        lines[cells[0]] = Line(cells[0], amount, place)
    if not lines:
        raise InputError(f"{path} has no `id,amount` lines. Name a list that `webexp bonuses` printed.")
    return list(lines.values())


def _looks_listed(cells: list[str]) -> bool:
    """A line that lost its amount must not pass for a title."""
    return bool(re.fullmatch(r"\S*\d\S*(\s+[\d.,]+)?", cells[0]))
