"""Output that appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from stimuli.errors import InputError


@contextmanager
def staged_folder(out: Path) -> Iterator[Path]:
    """Yield a scratch folder whose files move into `out` on success. Other files in `out` stay."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder for the output.")
    # Staging on the destination's own disk makes each move atomic.
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} is not a folder that you can write to. Name another place.")
    with TemporaryDirectory(dir=nearest, prefix=".staging-") as scratch:
        yield Path(scratch)
        for file in sorted(path for path in Path(scratch).rglob("*") if path.is_file()):
            target = out / file.relative_to(scratch)
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)


@contextmanager
def staged_file(out: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `out` on success."""
    if out.is_dir():
        raise InputError(f"{out} is a folder. Name a file for the output.")
    with staged_folder(out.parent) as scratch:
        yield scratch / out.name
