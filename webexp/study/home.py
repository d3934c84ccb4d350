"""Tells a study folder that was moved from one that was copied.

A copy has its original's identity and people, so it would owe them again and overwrite their exports.
"""

import filecmp
import os
import shlex
from contextlib import suppress
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.text import read_text

NAME = "folder.path"
_STUDY_FILES = ("*.toml", "*.md", "*.csv", "*.tsv", "*.xlsx")


def settle(folder: Path, study_id: str) -> None:
    """Notes that the study lives here, unless it also lives elsewhere."""
    if _noted(folder) != folder.resolve() and not _original(folder, study_id):
        with suppress(OSError):  # a host may mount the folder read-only
            (folder / NAME).write_bytes(os.fsencode(folder.resolve()))


def refuse_a_copy(folder: Path, study_id: str, *, has_own_database: bool) -> None:
    """An exact copy that shares its original's database is only another host of the same study."""
    original = _original(folder, study_id)
    if original and (has_own_database or not _alike(folder, original)):
        raise InputError(
            f"{folder} is a copy of the study in {original}, and two folders cannot be one study. For a new "
            f"study like this one, run `webexp init NEW --from {shlex.quote(str(folder))}`. If this folder "
            "is to replace the other, delete that one first."
        )


def _noted(folder: Path) -> Path | None:
    with suppress(OSError):
        if path := (folder / NAME).read_bytes().strip():
            return Path(os.fsdecode(path))
    return None


def _original(folder: Path, study_id: str) -> Path | None:
    here, noted = folder.resolve(), _noted(folder)
    if noted in (None, here):
        return None
    # The original may have been renamed since.
    beside = (path.parent for path in here.parent.glob(f"*/{NAME}") if _noted(path.parent) == path.parent)
    for other in (noted, *beside):
        with suppress(OSError, InputError):
            if other and study_id in read_text(other / "study.toml") and not other.samefile(here):
                return other
    return None


def _alike(one: Path, other: Path) -> bool:
    names = {path.name for pattern in _STUDY_FILES for path in one.glob(pattern)}
    return not filecmp.cmpfiles(one, other, names, shallow=False)[1]
