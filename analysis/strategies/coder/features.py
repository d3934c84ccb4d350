"""The evidence that the model weighs: named features of each clause, and of the whole text."""

from collections.abc import Iterable, Sequence
from functools import cache

from analysis.strategies.coder.clauses import Clause
from stimuli.word_list import PUBLISHED, load_word_list

Features = dict[str, float]
TEXT_MEANING, CLAUSE_MEANING = MEANINGS = ("gist", "sense")

_FIRM_CLAIMS = {"intent", "counter", "it intent", "it counter", "rule", "position", "guess"}
_FRAMES = {"early", "late", "mainly", "aside", "hint", "failure", "rejected", "choice"}
_STEM = 5  # letters
_REACH = 4  # terms


def clause_features(clauses: Sequence[Clause]) -> list[Features]:
    """What each clause says, and how it stands among the others."""
    before, after = _last_claims(clauses), _last_claims(clauses[::-1])[::-1]
    frames = [[], *([tag for tag in clause.tags if tag in _FRAMES] for clause in clauses), []]
    features = []
    for index, clause in enumerate(clauses):
        setting = [f"opens {clause.words[0]}", f"follows {before[index]}", f"precedes {after[index]}"]
        setting += [f"has {tag}" for tag in clause.tags]
        setting += [f"follows {tag}" for tag in frames[index]]
        setting += [f"precedes {tag}" for tag in frames[index + 2]]
        if clause.words[0] == "and":  # "sometimes I couldn't tell and guessed" is all one aside
            setting += [f"has {tag}" for tag in frames[index]]
        kind = "firm" if clause.claim in _FIRM_CLAIMS else "loose"
        features.append(
            {f"claim: {clause.claim}": 1.0}
            | {f"{kind} claim: {each}": 0.3 for each in setting}
            | {f"claim {clause.claim}: {each}": 0.2 for each in setting}
            | _bag("tags", _ngrams(clause.tags, 3))
            | _bag("terms", _ngrams(clause.terms, 2))
            | _bag("words", _ngrams(clause.words, 2))
            | _bag(CLAUSE_MEANING, clause.words)
        )
    return features


def text_features(clauses: Sequence[Clause]) -> Features:
    words = [word for clause in clauses for word in clause.words]
    terms = [term for clause in clauses for term in clause.terms]
    return (
        {"text": 1.0}
        | _bag("text words", _ngrams(words, 2))
        | _bag("text stems", (word[:_STEM] for word in words))
        | _bag("near", _neighbours(terms))
        | _bag(TEXT_MEANING, words)
        | _worked_example(words)
    )


def _last_claims(clauses: Sequence[Clause]) -> list[str]:
    """For each clause, the nearest firm claim before it."""
    claims = ["nothing"]
    for clause in clauses[:-1]:
        claims.append(clause.claim if clause.claim in _FIRM_CLAIMS else claims[-1])
    return claims


def _worked_example(words: list[str]) -> Features:
    """In "I thought milk, so pasture", the associate named last is the one chosen."""
    strength: dict[str, str] = {}
    distinct = set(words)
    for item in _items():
        if len(item.keys() & distinct) > 1:
            strength |= item
    named = [strength[word] for word in words if strength.get(word)]
    return {f"example ends: {' '.join(named[-length:])}": 1.0 for length in (1, 2) if named}


@cache
def _items() -> list[dict[str, str]]:
    return [{item.cue: "", item.strong: "strong", item.weak: "weak"} for item in load_word_list(PUBLISHED)]


def _ngrams(items: list[str], longest: int) -> list[str]:
    padded = ["^", *items, "$"]
    return [
        " ".join(padded[start : start + size])
        for size in range(1, longest + 1)
        for start in range(len(padded) - size + 1)
    ]


def _neighbours(terms: list[str]) -> list[str]:
    """Pairs of terms with up to a few others between them."""
    padded = ["^", *terms, "$"]
    return [f"{a} {b}" for gap in range(1, _REACH + 1) for a, b in zip(padded, padded[gap:], strict=False)]


def _bag(kind: str, items: Iterable[str]) -> Features:
    """Scaled to unit length, so that a long text does not count for more than a short one."""
    names = dict.fromkeys(f"{kind}: {item}" for item in items)
    return dict.fromkeys(names, len(names) ** -0.5)
