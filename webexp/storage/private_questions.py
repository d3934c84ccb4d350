"""Remembers the questions that were made private after people had been given them."""

from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel
from sqlalchemy import Connection

from stimuli.support.toml import read_toml
from webexp.storage import ledger, schema
from webexp.storage.designs import taken_designs
from webexp.storage.ledger import Kind
from webexp.study.folder import settings_file
from webexp.study.questions.declaration import Question


class _QuestionsOnly(BaseModel):
    """Takes anything, since a mistake in the design must not stop a payment or an export."""

    questions: object = None


class _Questions(BaseModel):
    questions: list[Question] = []


def refuse_a_slip(folder: Path) -> None:
    """Before anything is shared: a misspelt `private` would hide nothing."""
    read_toml(_Questions, settings_file(folder))


def stored(connection: Connection) -> set[str]:
    marks = ledger.entries(connection, schema.ledger.c.kind == Kind.PRIVACY, ledger.in_force())
    return {entry.label for entry in marks}


def unrecorded(connection: Connection, folder: Path) -> set[str]:
    """Those that study.toml now calls private, whether or not that has been published."""
    return newly_private(connection, read_toml(_QuestionsOnly, settings_file(folder)).questions)


def store(connection: Connection, folder: Path) -> None:
    if names := unrecorded(connection, folder):
        record(connection, names)


def record(connection: Connection, names: Collection[str]) -> None:
    """Only those whose answers are still public."""
    for name in sorted({one.name for one in still_public(connection) if one.name in names}):
        ledger.record(connection, Kind.PRIVACY, label=name)


def still_public(connection: Connection) -> list[Question]:
    """Every version of a question that people were given, and whose answers a public export holds."""
    asked = [one for design in taken_designs(connection, with_previews=False) for one in design.questions]
    private = stored(connection)
    return [one for one in asked if not one.private and one.name not in private]


def newly_private(connection: Connection, written: object) -> set[str]:
    """`written` is the study's list of questions, as TOML gives it."""
    entries = [one for one in (written if isinstance(written, list) else ()) if isinstance(one, dict)]
    if not (marked := [one for one in entries if one.get("private")]):
        return set()
    names, texts = ([one.get(key) for one in marked] for key in ("name", "text"))
    present = [one.get("name") for one in entries]
    # The same words under a name that has gone are the same question, renamed.
    return {
        one.name
        for one in still_public(connection)
        if one.name in names or (one.name not in present and one.text in texts)
    }
