"""What is left of our English texts, hints and words in a study of another language."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from stimuli.support.toml import Location
from stimuli.word_list import PUBLISHED, load_word_list
from webexp.study import templates
from webexp.study.file_names import SETTINGS_FILE, TEXT_FILES
from webexp.study.findings import Finding, note
from webexp.study.folder import Study
from webexp.study.settings import Example

# So many words in a row are ours, and not a coincidence of two languages.
RUN = 3
QUOTED_LENGTH = 80

_BRACES = re.compile(r"\{#.*?#\}|\{[{%].*?[%}]\}", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]+")


def left_over(study: Study) -> Iterator[Finding]:
    settings, design = study.settings, study.design
    if design.say.locale.language == "en":
        return
    cure = f"Put it into {design.say.locale.english_name}"
    for file in TEXT_FILES:
        versions = (text for name, text in design.texts.items() if name.startswith(file.removesuffix(".md")))
        if quote := _first_of_ours("\n".join(dict.fromkeys(versions))):
            yield Finding("note", f"this still shows our English, as in “{quote}”. {cure}", file)
    written: dict[Location, Any] = {("title",): settings.title} | settings.written_rules
    for setting, text in written.items():
        if setting[-1] in ("title", "hint", "text") and _first_of_ours(text):
            yield note(setting, f"this still shows our English. {cure}")
    if design.example == Example():
        yield note(("quiz", "example"), f"this is still our English example. {cure}")
    ours = set(load_word_list(PUBLISHED))
    for file, block in {block.word_list: block for block in design.every_block}.items():
        if count := len(ours.intersection(design.words_of(block))):
            text = f"{count} of these triplets are still our English ones. Replace them"
            yield Finding("note", text, file or settings.word_lists[0])


def _first_of_ours(text: str) -> str:
    line = next((line for line in text.splitlines() if _runs(line) & _our_runs()), "")
    return line.replace("*", "").strip("#- ")[:QUOTED_LENGTH]


def _runs(line: str) -> set[tuple[str, ...]]:
    """A shorter line, such as a heading, is one run."""
    words = _WORD.findall(line.casefold())
    return {tuple(words[at : at + RUN]) for at in range(max(len(words) - RUN, 0) + 1)}


@cache
def _our_runs() -> set[tuple[str, ...]]:
    studies = [templates.contents(name) for name in templates.NAMES]
    texts = [_BRACES.sub("\n", studies[0][file]) for file in TEXT_FILES]
    texts += [text for files in studies for text in _shown(tomllib.loads(files[SETTINGS_FILE]))]
    return {run for text in texts for line in text.splitlines() for run in _runs(line) if len(run) > 1}


def _shown(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if key in ("title", "hint", "text"):
            yield value
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, dict):
                yield from _shown(inner)


CHECKS = (left_over,)
