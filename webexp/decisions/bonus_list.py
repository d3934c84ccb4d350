"""The `id,amount` list that Prolific's bulk bonus box takes. It has no header, so it is not a table."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.text import read_text
from webexp.decisions.batches import Line
from webexp.study.money import parse, plain
from webexp.study.recruiters import id_key

# IDs hold no separator, so the first one ends the ID and a later comma is a decimal comma.
_SEPARATOR = re.compile(r"[,;\t|]")


@dataclass(frozen=True)
class SavedLine:
    name: str
    id_key: str
    cents: int
    place: str


def format_list(lines: Iterable[Line], currency: str) -> str:
    return "".join(
        f"{line.recruiter_id},{plain(line.cents, currency)}\n" for line in lines if line.recruiter_id
    )


def _amount(text: str, currency: str) -> int | None:
    try:
        return parse(text, currency, whole=False)
    except InputError:
        return None


class SavedList:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError(f"{path} is a workbook. Name the text file that `webexp bonuses` printed.")
        self.path, self.text = path, read_text(path)

    def lines(self, runs: Counter[str | None], currency: str) -> list[SavedLine]:
        """`runs` counts each `id_key`'s runs, which is how often it may be listed."""
        seen: Counter[str] = Counter()
        lines: list[SavedLine] = []
        for number, text in enumerate(self.text.replace('"', "").splitlines(), start=1):
            name, *rest = (cell.strip(" \xa0,;\t|") for cell in _SEPARATOR.split(text, maxsplit=1))
            place, amount = f"{self.path}, line {number}", _amount("".join(rest), currency)
            names_someone = any(id_key(one) in runs for one in (name, name.partition(" ")[0]))
            if not (name or any(rest)) or not (lines or names_someone or amount):
                continue  # an empty row, or a heading
            if amount is None or amount <= 0:
                raise InputError(f"{place}: expected an ID and an amount above zero, such as abc123,0.31.")
            seen[id_key(name)] += 1
            if seen[id_key(name)] > max(runs[id_key(name)], 1):
                raise InputError(f"{place}: {name} is listed twice. Mark one list at a time.")
            lines.append(SavedLine(name, id_key(name), amount, place))
        if not lines:
            raise InputError(f"{self.path} has no `id,amount` lines. Name a list from `webexp bonuses`.")
        return lines
