"""The studies that a new one can start from: one study.toml and one plan.toml, filled in by each design."""

import tomllib
from importlib.resources import files
from string import Template

from stimuli.errors import InputError
from webexp.study.file_names import PLAN_FILE, SETTINGS_FILE, TEXT_FILES

NAMES = ("replication", "intent", "transfer", "reversal", "time-pressure", "casino")
DEFAULT = NAMES[0]


def description(name: str) -> str:
    return _parts(name)["description"]


def contents(name: str) -> dict[str, str]:
    """By file name. The texts are the same for all, since they follow the settings."""
    parts = _parts(name)
    target = int(parts["per_group"]) * len(tomllib.loads(parts["design"])["conditions"])
    return {
        **{
            file: Template(_read(file)).substitute(parts, name=name, target=target)
            for file in (SETTINGS_FILE, PLAN_FILE)
        },
        **{file: files("consent").joinpath(file).read_text("utf-8") for file in TEXT_FILES},
    }


def _parts(name: str) -> dict[str, str]:
    if name not in NAMES:
        raise InputError(f"There is no template {name[:40]!r}. Choose from {', '.join(NAMES)}.")
    parts = tomllib.loads(_read("shared.toml")) | tomllib.loads(_read(f"designs/{name}.toml"))
    return {key: Template(str(part)).substitute(parts) for key, part in parts.items()}


def _read(file: str) -> str:
    return files(__package__).joinpath(file).read_text("utf-8")
