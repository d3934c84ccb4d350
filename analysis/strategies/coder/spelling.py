"""Turns what someone typed into plain lower-case words, with the typos mended."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable
from functools import cache

from spellchecker import SpellChecker

PAUSE = "|"  # stands for any punctuation that ends a clause

_SHORTHAND = {
    "1st": "first",
    "2nd": "second",
    "b4": "before",
    "bc": "because",
    "cuz": "because",
    "dint": "didnt",
    "n": "and",
    "obv": "obvious",
    "opp": "opposite",
    "rite": "right",
    "strat": "strategy",
    "tho": "though",
    "thot": "thought",
    "u": "you",
    "ur": "your",
    "w": "with",
    "wat": "what",
}
_MENDABLE = re.compile("[a-z]{3,16}")


class Speller:
    """Mends a word only if it is neither English nor `known`, and only into a word that `examples` use."""

    def __init__(self, examples: Iterable[str], known: Container[str] = ()) -> None:
        self._known = known
        counts = Counter(word for text in examples for word in split_words(text))
        self._counts = {word: count for word, count in counts.items() if _is_english(word)}
        self._by_sound = {_sound(word): word for word in sorted(self._counts, key=self._rank)}
        self._mend = cache(self._closest)

    def words(self, text: str) -> list[str]:
        return [self._mend(word) for word in split_words(text)]

    def _closest(self, word: str) -> str:
        if word in self._known or not _MENDABLE.fullmatch(word) or _is_english(word):
            return word
        near = self._counts.keys() & english().edit_distance_1(word)
        if len(word) < 5:  # one changed letter makes a short word a different word
            near = {each for each in near if len(each) > len(word) or set(each) == set(word)}
        if near:
            return max(near, key=lambda each: (_sound(each) == _sound(word), self._rank(each)))
        return self._by_sound.get(_sound(word), word) if len(word) > 4 else word

    def _rank(self, word: str) -> tuple[int, str]:
        return self._counts[word], word


def split_words(text: str) -> list[str]:
    text = re.sub("['’‘`´]", "", text.casefold())
    text = re.sub(r"[.,;:!?()\n–—]+| -+ |->", PAUSE, unicodedata.normalize("NFKC", text))
    return [_SHORTHAND.get(word, word) for word in re.findall(r"[^\W_]+|\|", text)]


def _sound(word: str) -> str:
    """What survives bad spelling: the first letter and the consonants, undoubled."""
    return re.sub(r"(.)\1+", r"\1", word[0] + re.sub("[aeiouy]", "", word[1:])).replace("c", "s")


def _is_english(word: str) -> bool:
    """Contractions count too, although their apostrophe is gone."""
    return any(form in english() for form in (word, f"{word[:-1]}'{word[-1]}", f"{word[:-2]}'{word[-2:]}"))


@cache
def english() -> SpellChecker:
    return SpellChecker()
