"""Writes a new study folder: from a template, or from another study."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from stimuli.errors import InputError
from stimuli.support.output import staged_folder
from stimuli.support.text import check_file, read_text
from stimuli.support.toml import Location, parse_toml
from stimuli.word_list import PUBLISHED
from webexp.study import home, templates
from webexp.study.file_names import PHRASES_FILE, PLAN_FILE, SETTINGS_FILE, TEXT_FILES, WORDS_FILE
from webexp.study.folder import settings_file
from webexp.study.settings import Settings

# They credit people for the study that they came from.
NOT_CARRIED_OVER = ("completion_code", "declined_code", "exit_url")
# What stays when a study takes up a template: these settings, and these tables but for some of their keys.
OWN_SETTINGS = (("title",), ("demographics",), ("quiz", "word_list"), ("quiz", "example"))
OWN_TABLES = ("researcher", "ethics", "recruitment", "pay", "eligibility", "identity")
THE_TEMPLATES = (("recruitment", "target"), ("pay", "minutes"))
# Another study's data would pass for the new one's.
DATA_FILES = ("study.db", "ledger.jsonl", "database.id")

Changes = Mapping[Location, object]


def create_study(
    folder: Path, password_hash: str, changes: Changes, template: str = templates.DEFAULT
) -> None:
    texts = templates.contents(template)
    toml = texts.pop(SETTINGS_FILE)
    contents = {WORDS_FILE: PUBLISHED.read_bytes(), **{name: text.encode() for name, text in texts.items()}}
    _write(folder, toml, contents, password_hash, changes)


def from_template(template: str, toml: str) -> dict[str, bytes]:
    """The files that give a study this template's design, texts and plan. `toml` is its present settings."""
    texts = templates.contents(template)
    try:
        old: Any = tomlkit.parse(toml)
        in_tables = [(table, name) for table in OWN_TABLES for name in old.get(table, ())]
        own = {
            at: table[at[-1]]
            for at in (*OWN_SETTINGS, *in_tables)
            if at not in THE_TEMPLATES and at[-1] in (table := old.get(at[0], ()) if at[1:] else old)
        }
    except (TOMLKitError, TypeError) as error:
        raise InputError(f"{SETTINGS_FILE} cannot be read ({error}). Fix or discard it first.") from error
    texts[SETTINGS_FILE] = _changed(texts[SETTINGS_FILE], own)
    return {name: text.encode() for name, text in texts.items()}


def copy_study(old: Path, folder: Path, password_hash: str, changes: Changes) -> list[str]:
    """Takes the settings, texts, words and plan, and no data. Returns what the experimenter should know."""
    toml = read_text(settings_file(old))
    settings = parse_toml(Settings, toml, settings_file(old))
    lists, renamed = _word_lists(old, settings)
    optional = [name for name in (PLAN_FILE, PHRASES_FILE) if (old / name).exists()]
    sources = lists | {name: old / name for name in (*TEXT_FILES, *optional)}
    for source in sources.values():
        check_file(source)
    contents = {name: source.read_bytes() for name, source in sources.items()}
    dropped = {name: value for name, value in settings.recruitment if name in NOT_CARRIED_OVER and value}
    emptied: Changes = {("recruitment", name): "" for name in dropped}
    _write(folder, toml, contents, password_hash, {**emptied, **renamed, **changes})
    remarks = [f"No participant, payment or decision of {old} came along, so its people can take part again."]
    for name, value in dropped.items():
        if ("recruitment", name) not in changes:
            remarks.append(f"recruitment.{name} was {old}'s own, and is now empty. Fill in the new study's.")
        remarks += [
            f"{file} still holds {value!r}." for file in TEXT_FILES if value in read_text(folder / file)
        ]
    remarks.append(f"These came along, with [ethics]: {', '.join(contents)}. See that they still hold.")
    return remarks


def _word_lists(old: Path, settings: Settings) -> tuple[dict[str, Path], Changes]:
    """The files by their new names, and the settings that must follow, since lists from elsewhere move in."""
    written = {
        at: path
        for at, path in settings.written_rules.items()
        # A list that nobody gets need not exist.
        if at[-1] == "word_list" and (path in settings.word_lists or (old / path).is_file())
    }
    names: dict[str, str] = {}
    for path in sorted(set(written.values()), key=lambda path: (Path(path).name != path, path)):
        name = Path(path).name
        while name.casefold() in map(str.casefold, names.values()):
            name = f"{Path(name).stem}-2{Path(name).suffix}"
        names[path] = name
    renamed = {at: names[path] for at, path in written.items() if names[path] != path}
    return {name: old / path for path, name in names.items()}, renamed


def _changed(toml: str, changes: Changes) -> str:
    document = tomlkit.parse(toml.replace("\r\n", "\n"))
    for (*path, name), value in changes.items():
        table: Any = document
        for step in path:
            table = table[step] if isinstance(step, int) else table.setdefault(step, {})
        table[name] = value
    return tomlkit.dumps(document)


def _write(folder: Path, toml: str, contents: dict[str, bytes], password_hash: str, changes: Changes) -> None:
    study_id = secrets.token_hex(8)
    identity: Changes = {("identity", "id"): study_id, ("identity", "first_password_hash"): password_hash}
    toml = _changed(toml, {**changes, **identity})
    parse_toml(Settings, toml, "The new study")
    contents = {SETTINGS_FILE: toml.encode(), **contents}
    for name in (*contents, *DATA_FILES):
        if (folder / name).exists():
            raise InputError(f"{folder / name} already exists, so nothing was written. Name a new folder.")
    with staged_folder(folder) as scratch:
        for name, content in contents.items():
            (scratch / name).write_bytes(content)
    home.settle(folder, study_id)
