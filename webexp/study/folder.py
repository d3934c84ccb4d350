"""Reads a study folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.support.toml import TomlError, problem_at, read_toml
from stimuli.word_list import Triplet, load_word_list
from webexp.study.braces import Mistake
from webexp.study.design import Design
from webexp.study.file_names import PHRASES_FILE, SETTINGS_FILE, TEXT_FILES, WORDS_FILE
from webexp.study.findings import Finding, Refused
from webexp.study.phrases.phrasebook import ENGLISH
from webexp.study.phrases.reading import read_phrases
from webexp.study.settings import IdentityOnly, Settings
from webexp.study.texts import fill_text


@dataclass(frozen=True)
class Study:
    folder: Path
    settings: Settings
    design: Design
    sources: dict[str, str]  # the text files, before they are filled in


def study_id(folder: Path) -> str:
    """Read by itself, so that a mistake in the design cannot block a backup or an erasure."""
    return read_toml(IdentityOnly, settings_file(folder)).identity.id


def settings_file(folder: Path) -> Path:
    if not (folder / SETTINGS_FILE).is_file():
        raise InputError(f"{folder} has no {SETTINGS_FILE}. Name a study folder, or make one: webexp init.")
    return folder / SETTINGS_FILE


def source_of(name: str, folder: Path, draft: Path | None) -> Path:
    """The files in a draft stand in for the folder's own."""
    return draft / name if draft and (draft / name).is_file() else folder / name


def load_study(folder: Path, draft: Path | None = None) -> Study:
    """Refuses only what cannot be read. Whether it is fit to run is for `preflight` to say."""
    settings_file(folder)
    problems: list[Finding] = []

    @contextmanager
    def reading(name: str) -> Iterator[Path]:
        path = source_of(name, folder, draft)
        try:
            yield path
        except TomlError as error:
            problems.extend(Finding("problem", p.cause, name, p.location, p.line) for p in error.problems)
        except Mistake as error:
            problems.append(Finding("problem", str(error), name, line=error.line))
        except InputError as error:
            problems.append(Finding("problem", str(error).replace(str(path), name), name))
        except (OSError, ValueError) as error:
            problems.append(Finding("problem", f"cannot be read: {getattr(error, 'strerror', error)}", name))

    with reading(SETTINGS_FILE) as path:
        settings = read_toml(Settings, path)
    if problems:
        raise Refused(folder, problems)
    lists: dict[str, list[Triplet]] = {}
    for name in settings.word_lists:
        with reading(name) as path:
            if path.exists() or name == WORDS_FILE:
                lists[name] = load_word_list(path)
            else:
                problems.append(_lacking(name, settings, read_text(source_of(SETTINGS_FILE, folder, draft))))
    say = ENGLISH
    with reading(PHRASES_FILE) as path:
        say = read_phrases(path)
    sources: dict[str, str] = {}
    texts: dict[str, str] = {}
    for name in TEXT_FILES:
        with reading(name) as path:
            sources[name] = read_text(path)
            texts |= fill_text(name, sources[name], settings, say)
    if problems:
        raise Refused(folder, problems)
    return Study(folder, settings, Design.of(settings, lists, texts, say), sources)


def _lacking(word_list: str, settings: Settings, toml: str) -> Finding:
    place = next(
        at for at, value in settings.written_rules.items() if (at[-1], value) == ("word_list", word_list)
    )
    cause = f"{word_list} does not exist. Add that word list to the study, or correct its name"
    return Finding("problem", cause, SETTINGS_FILE, place, problem_at(toml, place, cause).line)
