"""Remembers the questions that were made private after people had been given them."""

from pathlib import Path

from pydantic import BaseModel
from sqlalchemy import Connection

from stimuli.support.toml import read_toml
from webexp.storage import ledger, schema
from webexp.storage.designs import taken_designs
from webexp.storage.ledger import Kind
from webexp.study.folder import settings_file


class _QuestionsOnly(BaseModel):
    """Takes anything, since a mistake in the design must not stop a payment or an export."""

    questions: object = None


def stored(connection: Connection) -> set[str]:
    marks = ledger.entries(connection, schema.ledger.c.kind == Kind.PRIVACY, ledger.in_force())
    return {entry.label for entry in marks}


def unrecorded(connection: Connection, folder: Path) -> set[str]:
    """Those that study.toml now calls private, whether or not that has been published."""
    written = read_toml(_QuestionsOnly, settings_file(folder)).questions
    entries = (one for one in (written if isinstance(written, list) else ()) if isinstance(one, dict))
    return _still_public(connection, {str(one.get("name")) for one in entries if one.get("private")})


def store(connection: Connection, folder: Path) -> None:
    record(connection, unrecorded(connection, folder))


def record(connection: Connection, names: set[str]) -> None:
    for name in sorted(_still_public(connection, names)):
        ledger.record(connection, Kind.PRIVACY, label=name)


def _still_public(connection: Connection, names: set[str]) -> set[str]:
    if not (new := names - stored(connection)):
        return set()
    designs = taken_designs(connection, with_previews=False)
    return new & {one.name for design in designs for one in design.questions if not one.private}
