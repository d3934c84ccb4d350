"""Reads trial records: on each row the action taken, its outcome, and what one or more actors intended."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from unicodedata import normalize

import numpy as np

from stimuli.errors import InputError
from stimuli.tables import Table, column_name, parse_flag, read_table
from stimuli.tables.cells import is_missing, is_spreadsheet_error

MAX_ACTIONS = 50
MAX_ACTORS = 100
MISSING = -1
_STRAY_USES, _STRAY_AMONG = 2, 5  # a stray value is used at most twice, and under a fifth of an even share
_SERIAL = re.compile(r"\d+|\b\w$")  # what tells "arm 1" from "arm 2", and "drug a" from "drug b"
_INTENT = re.compile(r"(?!.*_ms$)(intent(_.+|\d+)?|.+_intent)")


@dataclass(frozen=True, eq=False)
class Records:
    """Actions and intents are positions in `labels`. Only an intent can be MISSING."""

    labels: list[str]
    actions: np.ndarray
    outcomes: np.ndarray
    intents: dict[str, np.ndarray]
    left_out: int  # rows without an action or an outcome


def read_records(path: Path, action: str, outcome: str, intents: Sequence[str] = ()) -> Records:
    action, outcome, *actors = map(column_name, [action, outcome, *intents])
    table = read_table(path, [action, outcome, *actors])
    actors = actors or [name for name in table.columns if _INTENT.fullmatch(name)]
    if not 0 < len(actors) <= MAX_ACTORS:
        raise InputError(
            f"{path} has {len(actors)} intent columns, and needs from 1 to {MAX_ACTORS}. "
            "Call them intent or intent_NAME, or name each with --intent."
        )
    if len({action, outcome, *actors}) < 2 + len(actors):
        raise InputError("The action, the outcome and each intent need a column of their own.")
    labels = _labels(table, action)

    def position(text: str) -> int:
        if (label := _label(table, text)) not in labels:
            raise ValueError(
                f"{text!r} is none of the actions ({', '.join(labels)}). "
                "Write intents as you write actions, or choose their columns with --intent"
            )
        return labels.index(label)

    actions = _decode(table, action, position)
    outcomes = _decode(table, outcome, lambda text: parse_flag(_label(table, text)))
    kept = (actions != MISSING) & (outcomes != MISSING)
    if not kept.any():
        raise InputError(f"{path} has no row with both {action} and {outcome}. Is it the right file?")
    columns = {name: _decode(table, name, position)[kept] for name in actors}
    for name, column in columns.items():
        if (column == MISSING).all():
            raise InputError(
                f"{path}: the column {name} is empty. Remove it, or choose others with --intent."
            )
    _refuse_misspelt(table, action, labels, actions, list(columns.values()))
    return Records(labels, actions[kept], outcomes[kept], columns, int((~kept).sum()))


def _refuse_misspelt(
    table: Table, name: str, labels: list[str], actions: np.ndarray, intents: list[np.ndarray]
) -> None:
    """A typing error would become an arm that nobody intends: a stray one, or one named like another."""
    uses = Counter({label: (actions == position).sum() for position, label in enumerate(labels)})
    for position, label in enumerate(labels):
        if any((intent == position).any() for intent in intents):
            continue
        alike = [other for other in labels if uses[other] > uses[label] and _is_slip(label, other)]
        if alike or (uses[label] <= _STRAY_USES and uses.total() > _STRAY_AMONG * uses[label] * len(labels)):
            row = int(np.argmax(actions == position))
            meant = f" for {alike[0]!r}" if alike else ""
            raise InputError(
                f"{table.path}, row {table.rows[row]}, {name}: nobody intends {table.columns[name][row]!r}, "
                f"which looks like a typing error{meant}. Correct it, or delete the row."
            )


def _is_slip(typed: str, meant: str) -> bool:
    if _SERIAL.sub("", typed) == _SERIAL.sub("", meant) or abs(len(typed) - len(meant)) > 1:
        return False
    return SequenceMatcher(None, typed, meant).ratio() >= 0.75


def _is_gap(text: str) -> bool:
    return is_missing(text) or is_spreadsheet_error(text.upper())


def _label(table: Table, text: str) -> str:
    """One spelling for "Left" and "left", and for "1" and "1.0"."""
    text = normalize("NFKC", text)
    with suppress(ValueError):
        return f"{table.number(text):.15g}"
    return " ".join(text.casefold().split())


def _labels(table: Table, action: str) -> list[str]:
    labels: set[str] = set()
    for text in set(table.columns[action]):
        if not _is_gap(text):
            labels.add(_label(table, text))
        if len(labels) > MAX_ACTIONS:
            raise InputError(
                f"{table.path}: the column {action} has more than {MAX_ACTIONS} different values, which is "
                "the limit. Recode words or identifiers as a few kinds of action."
            )
    return sorted(labels, key=lambda label: (len(label) if label.isdigit() else np.inf, label))


def _decode(table: Table, name: str, parse: Callable[[str], int]) -> np.ndarray:
    cells, codes = table.columns[name], {}
    for text in dict.fromkeys(cells):
        try:
            codes[text] = MISSING if _is_gap(text) else int(parse(text))
        except ValueError as error:
            raise InputError(f"{table.path}, row {table.rows[cells.index(text)]}, {name}: {error}.") from None
    return np.fromiter(map(codes.__getitem__, cells), dtype=np.int8, count=len(cells))
