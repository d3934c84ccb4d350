"""Writes the data folder, and never over anyone's work."""

import json
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, func, select

from stimuli.errors import InputError
from stimuli.support.output import CLUTTER, staged_folder
from stimuli.support.scratch import sweep
from stimuli.tables import write_table
from webexp.export.description import describe
from webexp.export.tables import tables
from webexp.storage import plans
from webexp.storage.database import Database
from webexp.storage.schema import participants
from webexp.study.design import Design
from webexp.study.file_names import PLAN_FILE, SETTINGS_FILE

DESCRIPTION = "study.json"
FILES = {"participants.csv", "trials.csv", "codebook.csv", DESCRIPTION, PLAN_FILE}


def export(
    database: Database,
    out: Path,
    *,
    public: bool = False,
    simulated: bool = False,
    upcoming: Design | None = None,
) -> int:
    """Returns the number of participants."""
    with database.snapshot() as connection:
        description = describe(connection, simulated=simulated, public=public, upcoming=upcoming)
        protect(out, description["study_id"], simulated=simulated, public=public)
        with staged_folder(out) as folder:
            for name, rows in tables(connection, public=public).items():
                write_table(folder / f"{name}.csv", list(map(str, next(rows))), rows)
            if plan := plans.stored(connection):
                (folder / PLAN_FILE).write_bytes(plan.encode())
            description["digests"] = _digests(folder, description)
            (folder / DESCRIPTION).write_text(json.dumps(description, indent=1, ensure_ascii=False), "utf-8")
            # Writing may take a while, and someone may have saved an edit meanwhile.
            protect(out, description["study_id"], simulated=simulated, public=public)
        if not plan:
            (out / PLAN_FILE).unlink(missing_ok=True)
        return count(connection)


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(participants)).scalar_one()


def protect(out: Path, study_id: str, *, simulated: bool, public: bool) -> None:
    """An export may replace an older one of its own kind, as long as nobody has changed that."""
    if (out / SETTINGS_FILE).exists():
        raise InputError(f"{out} is a study's own folder. Name another for its data.")
    sweep(out)
    present = {path.name for path in out.glob("*")} - CLUTTER
    if public and (others := sorted(present - FILES - {".git", ".gitignore", ".gitattributes"})):
        raise InputError(
            f"{out} holds other files, such as {others[0]}, which may be private. Name a new folder to share."
        )
    if not present & FILES:
        return
    try:
        earlier = json.loads((out / DESCRIPTION).read_bytes())
        kind = [earlier[key] for key in ("study_id", "simulated", "public")]
        written = dict(earlier.pop("digests", {}))
    except (OSError, ValueError, KeyError, TypeError):
        kind = []
    if not kind or not (earlier["simulated"] or kind == [study_id, simulated, public]):
        raise InputError(f"{out} holds other data, or the other kind of export. Name another folder.")
    if not written and not earlier["simulated"]:
        raise InputError(
            f"{out} was written by 0.1.0, so we cannot tell whether it was edited. Name another folder."
        )
    if changed := [
        name for name, digest in _digests(out, earlier).items() if written and written.get(name) != digest
    ]:
        raise InputError(
            f"{out / changed[0]} has changed since it was exported, and may hold exclusions, strategy codes "
            "or notes. Name another folder. What you store with `webexp exclude` is in every export."
        )


def _digests(folder: Path, description: dict[str, Any]) -> dict[str, str]:
    digests = {DESCRIPTION: sha256(json.dumps(description).encode()).hexdigest()}
    for name in sorted(FILES - {DESCRIPTION}):
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                digests[name] = file_digest(file, "sha256").hexdigest()
    return digests
