"""The English phrases, by keys such as "quiz.reveal"."""

import re
import tomllib
from importlib.resources import files

from webexp.study.file_names import PHRASES_FILE

# A text, or one text for each plural form.
Phrase = str | dict[str, str]

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
MARKED = re.compile(r"\[([^\[\]]+)\]")

# With its comments: the copy that a translator starts from.
SOURCE = files(__package__).joinpath(PHRASES_FILE).read_text("utf-8")
PHRASES: dict[str, Phrase] = {
    f"{section}.{name}": phrase
    for section, table in tomllib.loads(SOURCE).items()
    if section != "language"
    for name, phrase in table.items()
}


def forms_of(phrase: Phrase) -> dict[str, str]:
    return {"other": phrase} if isinstance(phrase, str) else phrase
