import os
import shlex
import subprocess
from pathlib import Path


def quoted(path: Path) -> str:
    """For a command that the user is told to type."""
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
