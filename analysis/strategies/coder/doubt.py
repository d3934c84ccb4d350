"""Grounds to doubt a code, whatever the model makes of the text.

The model only weighs the four codes against each other. In a text about something else, one familiar word
such as "opposite" is then enough to make it sure. So a code must also account for the text.
"""

from collections import defaultdict
from collections.abc import Iterable

from analysis.strategies.coder.model import Reading

# The claims that say outright what a code means. `other` needs none, because it is whatever is left.
_SAYS_SO = {
    "guessing": {"guess", "position", "planless"},
    "intent": {"intent", "counter"},
    "counter_intent": {"intent", "counter"},
}
_UNSAID = 0.8  # low enough to ask for review


class Doubt:
    def __init__(self, examples: Iterable[tuple[Iterable[str], str]]) -> None:
        """Each example is its words and its code."""
        self._vocabulary: dict[str, set[str]] = defaultdict(set)
        for words, code in examples:
            self._vocabulary[code].update(words)

    def trust(self, reading: Reading, code: str) -> float:
        """From 0 to 1: the factor by which to scale the model's probability for `code`."""
        if code not in _SAYS_SO:
            return 1
        words = {word for clause in reading for word in clause.words}
        untagged = words.intersection(term for clause in reading for term in clause.terms)
        familiar = 1 - len(untagged - self._vocabulary[code]) / len(words)
        return familiar * (1 if any(clause.claim in _SAYS_SO[code] for clause in reading) else _UNSAID)
