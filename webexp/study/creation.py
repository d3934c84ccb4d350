"""Writes a new study folder: the published design, or another study's."""

import secrets
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import tomlkit

from stimuli.errors import InputError
from stimuli.support.output import staged_folder
from stimuli.support.text import check_file, read_text
from stimuli.support.toml import parse_toml
from stimuli.word_list import PUBLISHED
from webexp.study import home
from webexp.study.file_names import PHRASES_FILE, PLAN_FILE, SETTINGS_FILE, TEXT_FILES, WORDS_FILE
from webexp.study.folder import settings_file
from webexp.study.settings import Settings

# They credit people for the study that they came from.
NOT_CARRIED_OVER = ("completion_code", "declined_code", "exit_url")

Changes = Mapping[tuple[str, str], str]


def create_study(folder: Path, password_hash: str, changes: Changes) -> None:
    """`changes` holds settings by their section and name."""
    contents = {
        WORDS_FILE: PUBLISHED.read_bytes(),
        PLAN_FILE: files(__package__).joinpath(PLAN_FILE).read_bytes(),
        **{name: files("consent").joinpath(name).read_bytes() for name in TEXT_FILES},
    }
    _write(
        folder,
        files(__package__).joinpath(SETTINGS_FILE).read_text("utf-8"),
        contents,
        password_hash,
        changes,
    )


def copy_study(old: Path, folder: Path, password_hash: str, changes: Changes) -> list[str]:
    """Takes the settings, texts, words and plan, and no data. Returns what the experimenter should know."""
    toml = read_text(settings_file(old))
    settings = parse_toml(Settings, toml, settings_file(old))
    words = Path(settings.quiz.word_list)
    sources = [
        old / words,
        *(old / name for name in TEXT_FILES),
        *old.glob(PLAN_FILE),
        *old.glob(PHRASES_FILE),
    ]
    for source in sources:
        check_file(source)
    contents = {source.name: source.read_bytes() for source in sources}
    dropped = {name: value for name, value in settings.recruitment if name in NOT_CARRIED_OVER and value}
    own = {("recruitment", name): "" for name in dropped}
    if words.name != settings.quiz.word_list:
        own["quiz", "word_list"] = words.name
    _write(folder, toml, contents, password_hash, {**own, **changes})
    remarks = [f"No participant, payment or decision of {old} came along, so its people can take part again."]
    for name, value in dropped.items():
        if ("recruitment", name) not in changes:
            remarks.append(f"recruitment.{name} was {old}'s own, and is now empty. Fill in the new study's.")
        remarks += [
            f"{file} still holds {value!r}." for file in TEXT_FILES if value in read_text(folder / file)
        ]
    remarks.append(f"These came along, with [ethics]: {', '.join(contents)}. See that they still hold.")
    return remarks


def _write(folder: Path, toml: str, contents: dict[str, bytes], password_hash: str, changes: Changes) -> None:
    document = tomlkit.parse(toml.replace("\r\n", "\n"))
    identity = {("identity", "id"): secrets.token_hex(8), ("identity", "first_password_hash"): password_hash}
    for (section, name), value in {**changes, **identity}.items():
        document.setdefault(section, {})[name] = value
    toml = tomlkit.dumps(document)
    parse_toml(Settings, toml, "The new study")
    contents = {SETTINGS_FILE: toml.encode(), **contents}
    # Another study's data would pass for this one's.
    for name in (*contents, "study.db", "ledger.jsonl", "database.id"):
        if (folder / name).exists():
            raise InputError(f"{folder / name} already exists, so nothing was written. Name a new folder.")
    with staged_folder(folder) as scratch:
        for name, content in contents.items():
            (scratch / name).write_bytes(content)
    home.settle(folder, identity["identity", "id"])
