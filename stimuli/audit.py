"""Compares a word list with norms and with the guidelines."""

from collections.abc import Iterator, Sequence, Set
from statistics import fmean, stdev

from stimuli.guidelines import GAP, PRIMING, STRONG, WEAK
from stimuli.norms import Norms
from stimuli.vocabulary import forms, with_forms
from stimuli.word_list import Triplet


def audit(triplets: Sequence[Triplet], norms: Norms, avoid: Set[str] = frozenset()) -> dict[str, list[str]]:
    """The findings under each heading that has any, the gravest first."""
    cues_of: dict[str, list[str]] = {}
    for item in triplets:
        for word in item.words:
            cues_of.setdefault(word.lower(), []).append(item.cue)
    banned = with_forms(avoid)
    findings = {
        "Disagreements with the norms": [text for item in triplets for text in _disagreements(item, norms)],
        "Repeated words": list(_repeats(cues_of)),
        "Words to avoid": [
            f"{', '.join(cues)}: {word!r}"
            for word, cues in cues_of.items()
            if not with_forms(word.split()).isdisjoint(banned)
        ],
        "Strengths outside the builder's ranges": [
            text for item in triplets for text in _outliers(item, norms)
        ],
        f"Associations of {_short(PRIMING)} or more between items": list(_priming(cues_of, norms)),
    }
    return {heading: lines for heading, lines in findings.items() if lines}


def describe(triplets: Sequence[Triplet], norms: Norms) -> str:
    """The figures that a Materials section gives, with the strengths taken from the norms."""
    letters = len({item.cue[0].lower() for item in triplets})
    lines = [f"Items: {len(triplets)}. Initial letters of the cues: {letters}."]
    known = [pair for item in triplets if all(pair := _strengths(item, norms))]
    if len(known) > 1:
        columns = zip(*((high, low, high - low) for high, low in known), strict=True)
        means = (
            f"{name} {_short(fmean(values))} (SD {_short(stdev(values))})"
            for name, values in zip(("strong", "weak", "gap"), columns, strict=True)
        )
        lines.append(f"Mean strength in the norms, over {len(known)} items: {', '.join(means)}.")
    longer = sum(len(item.weak) > len(item.strong) for item in triplets)
    shorter = sum(len(item.weak) < len(item.strong) for item in triplets)
    return "\n".join(
        [*lines, f"The weak word is the longer choice in {longer}, and the shorter in {shorter}."]
    )


def _short(strength: float) -> str:
    return f"{strength:.3f}".replace("0.", ".")


def _strengths(item: Triplet, norms: Norms) -> tuple[float, float]:
    cue, strong, weak = map(str.lower, item.words)
    return norms.strength(cue, strong), norms.strength(cue, weak)


def _agrees(listed: float, actual: float) -> bool:
    """To two decimals if the list gives no more, and otherwise to three."""
    return abs(listed - actual) < (0.0051 if listed == round(listed, 2) else 0.00051)


def _disagreements(item: Triplet, norms: Norms) -> Iterator[str]:
    associates = norms.of(item.cue.lower())
    if not associates:
        yield f"{item.cue}: not a cue in the norms"
        return
    high, low = _strengths(item, norms)
    for word, listed, actual in (
        (item.strong, item.strong_strength, high),
        (item.weak, item.weak_strength, low),
    ):
        if not actual:
            yield f"{item.cue}: {word!r} is not among its associates"
        elif listed is not None and not _agrees(listed, actual):
            backward = _agrees(listed, norms.strength(word.lower(), item.cue.lower()))
            cause = f"; {_short(listed)} is the strength from {word!r} to {item.cue!r}" if backward else ""
            yield f"{item.cue}: {word!r} is listed at {_short(listed)}, but has {_short(actual)}{cause}"
    top = max(sorted(associates), key=associates.__getitem__)
    if associates[top] > high:
        yield (
            f"{item.cue}: the strongest associate is {top!r} ({_short(associates[top])}), "
            f"not {item.strong!r} ({_short(high)})"
        )
    if 0 < high <= low:
        yield f"{item.cue}: {item.weak!r} ({_short(low)}) is no weaker than {item.strong!r} ({_short(high)})"


def _outliers(item: Triplet, norms: Norms) -> Iterator[str]:
    high, low = _strengths(item, norms)
    outside = [
        f"{name} is {_short(value)} (range {_short(target.low)} to {_short(target.high)})"
        for name, value, target in (("strong", high, STRONG), ("weak", low, WEAK), ("gap", high - low, GAP))
        if not target.allows(value)
    ]
    if high and low and outside:
        yield f"{item.cue}: {', '.join(outside)}"


def _repeats(cues_of: dict[str, list[str]]) -> Iterator[str]:
    for word in sorted(cues_of):
        family = sorted(forms(word) & cues_of.keys())
        cues = [cue for form in family for cue in cues_of[form]]
        if len(cues) > 1:
            yield f"{' or '.join(map(repr, family))} appears {len(cues)} times: {', '.join(cues)}"


def _priming(cues_of: dict[str, list[str]], norms: Norms) -> Iterator[str]:
    links = [
        (strength, word, other)
        for word, cues in cues_of.items()
        for other, strength in norms.of(word).items()
        if strength >= PRIMING and other in cues_of and set(cues).isdisjoint(cues_of[other])
    ]
    for strength, word, other in sorted(links, reverse=True):
        source, target = ", ".join(cues_of[word]), ", ".join(cues_of[other])
        yield f"{word!r} (item {source}) evokes {other!r} (item {target}): {_short(strength)}"
