"""Which words count as the same word, and which stay out of a list."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path

from stimuli.support.text import read_text
from stimuli.tables import read_table
from stimuli.word_list import tidy_word

OFFENSIVE = Path(__file__).with_name("offensive.txt")
DISTRACTING = Path(__file__).with_name("distracting.txt")

_IRREGULAR = {
    "child": "children",
    "foot": "feet",
    "goose": "geese",
    "man": "men",
    "mouse": "mice",
    "person": "people",
    "tooth": "teeth",
    "woman": "women",
}


@cache
def forms(word: str) -> frozenset[str]:
    """A word with its regular English endings. Some are not real words, which does no harm."""
    if re.search("[^aeiou]y$", word):
        inflected = [word[:-1] + "ies", word[:-1] + "ied", word + "ing"]
    else:
        doubled = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word)
        stem = word + word[-1] if doubled else word.removesuffix("e")
        inflected = [word + "s", stem + "ed", stem + "ing"]
        if re.search("([sxzo]|[cs]h)$", word):
            inflected.append(word + "es")
        if word.endswith(("f", "fe")):
            inflected.append(re.sub("fe?$", "ves", word))
    return frozenset([word, _IRREGULAR.get(word, word), *inflected])


def with_forms(words: Iterable[str]) -> set[str]:
    return {form for word in words for form in forms(word)}


def read_words(path: Path) -> set[str]:
    """Every entry in a file of lines or cells, in lower case. `#` starts a comment."""
    if path.suffix.lower() == ".xlsx":
        columns = read_table(path, []).columns
        entries = list(chain(columns, *columns.values()))
    else:
        entries = re.split(r"[,;|\t\r\n]", re.sub(r"#[^\r\n]*", "", read_text(path)))
    # Lists hold single words, so each word of a phrase is taken on its own.
    return {word for entry in entries for word in re.findall(r"[^\W_]+", tidy_word(entry).lower())}
