"""Private folders for work in progress. What a killed process leaves, the next one removes."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".staging-"
_LOCK = ".in-use"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A folder that only this user can read, by default among the system's temporary files."""
    sweep(parent)
    holder = Path(tempfile.mkdtemp(dir=parent, prefix=_prefix(parent)))
    try:
        with FileLock(holder / _LOCK):
            (holder / "work").mkdir()
            yield holder / "work"
    finally:
        shutil.rmtree(holder, ignore_errors=True)


def sweep(parent: Path | None = None) -> None:
    """Removes the scratch folders that nobody uses any more."""
    for holder in Path(parent or tempfile.gettempdir()).glob(f"{_prefix(parent)}*"):
        with suppress(OSError):  # it is in use, or another user's
            # A new folder is empty until its maker has the lock.
            if not holder.is_symlink() and any(path.name != _LOCK for path in holder.iterdir()):
                with FileLock(holder / _LOCK, blocking=False):
                    pass
                shutil.rmtree(holder)


def _prefix(parent: Path | None) -> str:
    return _PREFIX if parent else "intent-study-"
