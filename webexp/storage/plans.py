"""Keeps each version of the folder's analysis plan, with its time. Only `analysis` interprets it."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel
from sqlalchemy import Connection

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.support.toml import parse_toml
from webexp.storage import ledger
from webexp.storage.ledger import Kind
from webexp.study.file_names import PLAN_FILE

MAX_LENGTH = 100_000


class _Rules(BaseModel):
    exclude: dict[str, object] = {}


def stored(connection: Connection) -> str:
    """The last version. Empty if there is no plan."""
    last = ledger.latest(connection, Kind.PLAN)
    return last.label if last else ""


def excludes_on(connection: Connection) -> set[str]:
    """The names in the last version's rules of exclusion."""
    with suppress(InputError):
        rules = parse_toml(_Rules, stored(connection), PLAN_FILE).exclude.values()
        return {str(name) for rule in rules if isinstance(rule, list | dict) for name in rule}
    return set()


def is_new(connection: Connection, folder: Path) -> bool:
    return _written(folder) not in (None, stored(connection))


def store(connection: Connection, folder: Path) -> None:
    if is_new(connection, folder):
        ledger.record(connection, Kind.PLAN, label=_written(folder))


def _written(folder: Path) -> str | None:
    """None for a file that cannot be a plan, which must not keep anyone from being paid."""
    if not (folder / PLAN_FILE).exists():
        return ""
    with suppress(InputError):
        text = read_text(folder / PLAN_FILE).replace("\r\n", "\n")
        if len(text) <= MAX_LENGTH and "\0" not in text:
            return text
    return None
