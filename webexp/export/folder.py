"""Writes the data folder from one snapshot, a few rows at a time."""

import json
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sqlalchemy import Boolean, Connection, Integer, cast, func, select

from stimuli.errors import InputError
from stimuli.support.output import staged_folder
from stimuli.tables import read_table, write_table
from webexp.export.columns import PARTICIPANTS, TRIALS, Column
from webexp.participation.participant import Run
from webexp.participation.quality import FLAGS
from webexp.storage.database import Database
from webexp.storage.designs import current_design, load_design, study_row
from webexp.storage.schema import designs, participants, trials
from webexp.study.design import Design

FORMAT = 1
FILES = {"participants.csv", "trials.csv", "codebook.csv", "study.json"}
_STREAM = {"yield_per": 2000}


def export(database: Database, out: Path, *, public: bool = False, simulated: bool = False) -> int:
    """Returns the number of participants."""
    columns = [column for column in PARTICIPANTS if column.only != ("private" if public else "public")]
    tables = {"participants.csv": columns, "trials.csv": TRIALS}
    with database.snapshot() as connection:
        description = _describe(connection, simulated=simulated, public=public)
        protect(out, description["study_id"], simulated=simulated, public=public)
        with staged_folder(out) as folder:
            rows = ([column.of(run) for column in columns] for run in _runs(connection))
            write_table(folder / "participants.csv", [column.name for column in columns], rows)
            write_table(folder / "trials.csv", [column.name for column in TRIALS], _trials(connection))
            write_table(
                folder / "codebook.csv",
                ("file", "column", "values", "meaning"),
                (
                    (file, one.name, one.values, one.meaning)
                    for file, table in tables.items()
                    for one in table
                ),
            )
            (folder / "study.json").write_text(json.dumps(description, indent=1, ensure_ascii=False), "utf-8")
        return connection.execute(select(func.count()).select_from(participants)).scalar_one()


def protect(out: Path, study_id: str, *, simulated: bool, public: bool) -> None:
    """An export may replace an older one of its own kind, but nobody's work and no other data."""
    present = {path.name for path in out.glob("[!.]*")}
    if public and present - FILES:
        raise InputError(f"{out} holds other files, which may be private. Name a new folder to share.")
    if not present & FILES:
        return
    try:
        earlier = json.loads((out / "study.json").read_bytes())
        kind = [earlier[key] for key in ("study_id", "simulated", "public")]
        is_replaceable = earlier["simulated"] or kind == [study_id, simulated, public]
    except (OSError, ValueError, KeyError, TypeError):
        is_replaceable = False
    if not is_replaceable:
        raise InputError(f"{out} holds other data, or the other kind of export. Name another folder.")
    table = out / "participants.csv"
    if table.exists() and any(read_table(table, ["participant"]).columns.get("strategy", [])):
        raise InputError(f"{table} holds strategy codes that someone entered. Name another folder.")


def _runs(connection: Connection) -> Iterator[Run]:
    # The order of pseudonyms is random, so it does not tell when anyone took part.
    query = select(participants, *(flag.test.label(flag.name) for flag in FLAGS)).order_by(participants.c.id)
    for row in connection.execute(query, execution_options=_STREAM):
        yield Run(row, load_design(connection, row.design))


def _trials(connection: Connection) -> Iterator[Sequence[object]]:
    query = select(*map(_as_exported, TRIALS)).order_by(trials.c.participant, trials.c.trial)
    for rows in connection.execute(query, execution_options=_STREAM).partitions():
        yield from rows


def _as_exported(column: Column) -> Any:
    stored = trials.c[column.name]
    return cast(stored, Integer) if isinstance(stored.type, Boolean) else stored


def _designs(connection: Connection, *, with_previews: bool) -> list[Design]:
    """Those that someone took, oldest first, or else the current one."""
    taken = select(participants.c.design).where(~participants.c.preview | with_previews)
    ids = connection.scalars(select(designs.c.id).where(designs.c.id.in_(taken)).order_by("created_at")).all()
    return [load_design(connection, id) for id in ids] or [current_design(connection)]


def _describe(connection: Connection, *, simulated: bool, public: bool) -> dict[str, Any]:
    # A condition that was only previewed, and then renamed, is not part of the study.
    real = _designs(connection, with_previews=False)
    return {
        "format": FORMAT,
        "study_id": study_row(connection).id,
        "title": real[-1].title,
        "software": f"intent-study {version('intent-study')}",
        "simulated": simulated,
        "public": public,
        "conditions": list(dict.fromkeys(one.name for design in real for one in design.conditions)),
        "designs": [
            {"id": design.id, "consent_version": design.consent_version, **design.model_dump(mode="json")}
            for design in _designs(connection, with_previews=True)
        ],
    }
