"""The English phrases, by keys such as "quiz.reveal"."""

import re
import tomllib
from importlib.resources import files

from webexp.study.file_names import PHRASES_FILE
from webexp.study.phrases.language import language_tag

# A text, or one text for each plural form.
Phrase = str | dict[str, str]

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
MARKED = re.compile(r"\[([^\[\]]+)\]")

SOURCE = files(__package__).joinpath(PHRASES_FILE).read_text("utf-8")
PHRASES: dict[str, Phrase] = {
    f"{section}.{name}": phrase
    for section, table in tomllib.loads(SOURCE).items()
    if section != "language"
    for name, phrase in table.items()
}


def copy_for(language: str) -> str:
    """What a translator starts from."""
    return SOURCE.replace('language = "en"', f'language = "{language_tag(language)}"', 1)


def forms_of(phrase: Phrase) -> dict[str, str]:
    return {"other": phrase} if isinstance(phrase, str) else phrase
