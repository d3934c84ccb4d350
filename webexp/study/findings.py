"""What checking a study finds, tied to the file or the setting that it concerns."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from stimuli.errors import InputError
from stimuli.support.toml import Location, Problem
from webexp.study.file_names import SETTINGS_FILE


@dataclass(frozen=True)
class Finding:
    """`text` names no place, so that a form can show it at its field. `file` is relative to the folder."""

    level: Literal["ok", "note", "problem"]
    text: str
    file: str | None = None
    setting: Location = ()
    line: int | None = None

    def __str__(self) -> str:
        return self.within(Path())

    def within(self, folder: Path) -> str:
        if self.file is None:
            return self.text
        if self.text.startswith(self.file):  # as the readers of tables and texts word it
            return f"{folder / self.file}{self.text.removeprefix(self.file)}"
        return Problem(self.setting, self.text, self.line).message(folder / self.file)


def problem(setting: Location, text: str) -> Finding:
    return Finding("problem", text, SETTINGS_FILE, setting)


def note(setting: Location, text: str) -> Finding:
    return Finding("note", text, SETTINGS_FILE, setting)


class Refused(InputError):
    def __init__(self, folder: Path, problems: Iterable[Finding]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(one.within(folder) for one in self.problems))
