"""Tells a study folder that was moved from one that was copied.

A copy has its original's identity and people, so it would owe them again and overwrite their exports.
"""

import filecmp
import logging
import os
import shlex
from contextlib import suppress
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.text import read_text
from webexp.study.file_names import SETTINGS_FILE

NAME = "folder.path"
_STUDY_FILES = ("*.toml", "*.md", "*.csv", "*.tsv", "*.xlsx")


def settle(folder: Path, study_id: str) -> None:
    """Notes that the study lives here, unless this is a copy."""
    here, homes = folder.resolve(), _homes(folder)
    if homes[-1:] != [here] and not _original(here, study_id):
        with suppress(OSError):  # a host may mount the folder read-only
            (folder / NAME).write_bytes(b"\n".join(map(os.fsencode, [*homes, here])))
    # Copies that were made under 0.1.0 do not tell which is which, and each may have people to pay.
    for twin in _beside(here, study_id):
        if not _original(twin, study_id) and not _original(here, study_id):
            logging.getLogger(__name__).warning(
                "%s holds the same study, and may owe the same people. Pay them from one folder only.", twin
            )


def refuse_a_copy(folder: Path, study_id: str, *, has_own_database: bool) -> None:
    """An exact copy that shares its original's database is only another host of the same study."""
    original = _original(folder.resolve(), study_id)
    if original and (has_own_database or not _alike(folder, original)):
        raise InputError(
            f"{folder} is a copy of the study in {original}, and two folders cannot be one study. For a new "
            f"study like this one, run `webexp init NEW --from {shlex.quote(str(folder))}`. If this folder "
            "is to replace the other, which may hold later answers and payments, back that one up with "
            "`webexp backup`, delete it, and restore the backup here."
        )


def _homes(folder: Path) -> list[Path]:
    """Where the folder has been, the latest last."""
    with suppress(OSError):
        return [Path(os.fsdecode(line)) for line in (folder / NAME).read_bytes().splitlines()]
    return []


def _original(here: Path, study_id: str) -> Path | None:
    homes = _homes(here)
    if not homes:
        return None
    if homes[-1] != here and _holds(homes[-1], study_id) and not homes[-1].samefile(here):
        return homes[-1]
    # The original may have moved on, and left its old place to an earlier copy of itself.
    for other in _beside(here, study_id):
        theirs = _homes(other)
        if theirs[-1:] == [other] and (homes[-1] != here or theirs[:-1][: len(homes)] == homes):
            return other
    return None


def _beside(here: Path, study_id: str) -> list[Path]:
    others = (path.parent for path in here.parent.glob(f"*/{SETTINGS_FILE}"))
    return [other for other in others if _holds(other, study_id) and not other.samefile(here)]


def _holds(folder: Path, study_id: str) -> bool:
    with suppress(OSError, InputError):
        return study_id in read_text(folder / SETTINGS_FILE)
    return False


def _alike(one: Path, other: Path) -> bool:
    names = {path.name for pattern in _STUDY_FILES for path in one.glob(pattern)}
    return not filecmp.cmpfiles(one, other, names, shallow=False)[1]
