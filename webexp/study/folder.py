"""Writes a new study folder, and reads one."""

import json
import secrets
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from jinja2 import Template

from stimuli.errors import InputError
from stimuli.support.output import staged_folder
from stimuli.support.text import read_text
from stimuli.support.toml import parse_toml
from stimuli.word_list import PUBLISHED, load_word_list
from webexp.study.design import Design
from webexp.study.settings import IdentityOnly, Settings
from webexp.study.texts import FILES, fill_texts

SETTINGS_FILE = "study.toml"


@dataclass(frozen=True)
class Study:
    folder: Path
    settings: Settings
    design: Design


def create_study(folder: Path, **answers: str) -> None:
    """`answers` fill the gaps in study.toml.jinja."""
    template = Template(files(__package__).joinpath("study.toml.jinja").read_text("utf-8"))
    answers["id"] = secrets.token_hex(8)
    # A JSON string is also a TOML string.
    toml = template.render({name: json.dumps(text, ensure_ascii=False) for name, text in answers.items()})
    parse_toml(Settings, toml, "The new study")
    contents = {
        SETTINGS_FILE: f"{toml}\n".encode(),
        "triplets.csv": PUBLISHED.read_bytes(),
        **{name: files("consent").joinpath(name).read_bytes() for name in FILES},
    }
    for name in contents:
        if (folder / name).exists():
            raise InputError(f"{folder / name} already exists, so nothing was written. Name a new folder.")
    with staged_folder(folder) as scratch:
        for name, content in contents.items():
            (scratch / name).write_bytes(content)


def study_id(folder: Path) -> str:
    """Read by itself, so that a mistake in the design cannot block a backup or an erasure."""
    return parse_toml(IdentityOnly, *_settings_text(folder)).identity.id


def _settings_text(folder: Path) -> tuple[str, str]:
    path = folder / SETTINGS_FILE
    if not path.is_file():
        raise InputError(f"{folder} has no {SETTINGS_FILE}. Name a study folder, or make one: webexp init.")
    return read_text(path), str(path)


def load_study(folder: Path) -> Study:
    toml, path = _settings_text(folder)
    settings = parse_toml(Settings, toml, path)
    quiz = settings.quiz
    triplets = load_word_list(folder / quiz.word_list)
    if quiz.trials > len(triplets):
        raise InputError(
            f"{path}, quiz.trials: {quiz.trials} trials need as many triplets, but {quiz.word_list} "
            f"has {len(triplets)}. Lower the trials or add words."
        )
    if any(triplet.cue.casefold() == quiz.example.cue.casefold() for triplet in triplets):
        raise InputError(
            f"{path}, quiz.example: {quiz.example.cue!r} is also a cue in {quiz.word_list}. "
            "Choose another example."
        )
    return Study(folder, settings, Design.of(settings, triplets, fill_texts(folder, settings)))
