"""Output that appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.scratch import scratch_folder

# What file managers put into any folder that they show.
CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
# An archive's list of its files.
MANIFEST = "SHA256SUMS"
PROGRAMS = {".docx": "Word", ".xlsx": "Excel", ".csv": "Excel"}


@contextmanager
def staged_folder(out: Path) -> Iterator[Path]:
    """Yield a scratch folder whose files move into `out` on success. Other files in `out` stay.

    The work is done far from `out`, so that a killed command leaves nothing where people share from.
    """
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder for the output.")
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} is not a folder that you can write to. Name another place.")
    with scratch_folder() as scratch:
        yield scratch
        # Only a move within one disk is atomic.
        with scratch_folder(nearest) as near:
            _swap_in(Path(shutil.move(scratch, near / "new")), out, near / "old")


@contextmanager
def staged_file(out: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `out` on success."""
    if out.is_dir():
        raise InputError(f"{out} is a folder. Name a file for the output.")
    with staged_folder(out.parent) as scratch, scratch_folder() as work:
        yield work / out.name
        (work / out.name).rename(scratch / out.name)  # and not what a library left beside it


def _swap_in(new: Path, out: Path, old: Path) -> None:
    """If one file cannot be replaced, the others are put back."""
    done: list[Path] = []
    try:
        for name in sorted(path.relative_to(new) for path in new.rglob("*") if path.is_file()):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            if (out / name).exists():
                (old / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(out / name, old / name)
            (new / name).replace(out / name)
            done.append(name)
    except BaseException as error:
        for earlier in done:
            if (old / earlier).exists():
                (old / earlier).replace(out / earlier)
            else:
                (out / earlier).unlink()
        if isinstance(error, PermissionError):
            program = PROGRAMS.get(name.suffix, "the program that has it open")
            raise InputError(
                f"{out / name} cannot be replaced, so nothing was written. If it is open, close it in "
                f"{program} and try again."
            ) from error
        raise


def refuse_an_archive(out: Path, source: Path) -> None:
    """An archive is shared whole, so only what is made from its own data may be written into it."""
    for folder in (out.resolve(), *out.resolve().parents):
        is_archive = all((folder / name).is_file() for name in (MANIFEST, "rerun.R"))
        if is_archive and (folder == out.resolve() or not source.resolve().is_relative_to(folder)):
            raise InputError(f"{folder} is an archive to share, and this may be private. Name another place.")
