"""The items of the quiz: a cue, its strong associate and a weak one."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.output import staged_file
from stimuli.tables import Table, read_table, write_table
from stimuli.tables.cells import is_missing, is_spreadsheet_error

PUBLISHED = Path(__file__).with_name("triplets.csv")
COLUMNS = ("cue", "strong", "strong_strength", "weak", "weak_strength")
ROLES = ("cue", "strong", "weak")
MAX_WORD_LENGTH = 60

_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")


@dataclass(frozen=True)
class Triplet:
    cue: str
    strong: str
    weak: str
    strong_strength: float | None = None
    weak_strength: float | None = None

    @property
    def words(self) -> tuple[str, str, str]:
        return self.cue, self.strong, self.weak


def load_word_list(path: Path) -> list[Triplet]:
    """Read a word list, refusing any item that could not be shown or scored."""
    table = read_table(path, ROLES)
    triplets = []
    cue_rows: dict[str, int] = {}
    for index, row in enumerate(table.rows):
        try:
            triplet = _triplet(table, {name: cells[index] for name, cells in table.columns.items()})
            first = cue_rows.setdefault(triplet.cue.lower(), row)
            if first != row:
                raise ValueError(f"the cue {triplet.cue!r} is also in row {first}. Keep only one of them")
        except ValueError as error:
            raise InputError(f"{path}, row {row}: {error}.") from error
        triplets.append(triplet)
    if not triplets:
        raise InputError(f"{path} has no items. Add a row with a cue, a strong and a weak associate.")
    return triplets


def save_word_list(path: Path, triplets: Iterable[Triplet]) -> Path | None:
    """Returns where a different file of that name was moved to, since people edit their lists."""
    with staged_file(path) as scratch:
        write_table(scratch, COLUMNS, ([getattr(item, name) for name in COLUMNS] for item in triplets))
        if not path.exists() or path.read_bytes() == scratch.read_bytes():
            return None
        names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in count(1))
        return path.rename(next(name for name in names if not name.exists()))


def _triplet(table: Table, record: dict[str, str]) -> Triplet:
    cue, strong, weak = (_word(role, record[role]) for role in ROLES)
    if len({cue.lower(), strong.lower(), weak.lower()}) < 3:
        raise ValueError(f"{cue!r}, {strong!r} and {weak!r} are not three different words. Replace one")
    high, low = (
        parse_strength(table, name, record.get(name, "")) for name in ("strong_strength", "weak_strength")
    )
    if high is not None and low is not None and low >= high:
        raise ValueError(
            f"the weak associate {weak!r} ({low:g}) is not weaker than {strong!r} ({high:g}). "
            "Swap them, or correct the strengths"
        )
    return Triplet(cue, strong, weak, high, low)


def tidy_word(text: str) -> str:
    """One spelling for what looks the same: single spaces, composed accents, and no invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def _word(role: str, text: str) -> str:
    word = tidy_word(text)
    if not word:
        raise ValueError(f"the column {role!r} is empty. Add the word, or delete the row")
    if is_spreadsheet_error(word):
        raise ValueError(f"the column {role!r} holds the spreadsheet error {word}. Type the word again")
    if len(word) > MAX_WORD_LENGTH:
        raise ValueError(f"the {role!r} word is longer than {MAX_WORD_LENGTH} characters. Shorten it")
    return word


def parse_strength(table: Table, name: str, text: str) -> float | None:
    """The proportion in a cell of the column `name`, or None where it is missing."""
    if is_missing(text):
        return None
    cure = "Give a proportion from 0 to 1"
    try:
        value = round(table.number(text[:-1]) / 100, 10) if text.endswith("%") else table.number(text)
    except ValueError as error:
        raise ValueError(f"{name} {error}. {cure}") from error
    if not 0 <= value <= 1:
        raise ValueError(f"{name} is {text}. {cure}")
    return value
