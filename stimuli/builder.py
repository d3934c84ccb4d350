"""Picks a word list from norms.

Rules decide which items are possible. Among those, costs say which are better, and the seed adds a little
chance. The initial letters then take turns to add their best item that fits with the ones already chosen.
"""

import random
import re
from collections.abc import Iterator, Set
from itertools import combinations, islice
from typing import NamedTuple

from stimuli.errors import InputError
from stimuli.guidelines import GAP, PRIMING, STRONG, WEAK
from stimuli.norms import Norms
from stimuli.vocabulary import DISTRACTING, forms, read_words, with_forms
from stimuli.word_list import Triplet

# Costs are in squared standard deviations from the ideal strengths.
CHANCE = 4.0
UNFAMILIAR = 4.0  # a choice that the norms never use as a cue is often a name or a misspelling
DISTRACTION = 30.0  # for each word in distracting.txt
LOOKALIKE = 8.0  # "wander" and "wonder" are related by their letters
PER_LETTER = 0.5  # a difference in length would let "pick the longer word" work as a rule
BACKWARD = 15.0  # per unit of strength from the weak word to the cue, which makes the pair feel strong
RIVAL = 4.0  # if another response is nearly as common, the strong word is not most people's impulse


class Candidate(NamedTuple):
    cost: float
    cue: str
    strong: str
    weak: str

    @property
    def words(self) -> tuple[str, str, str]:
        return self.cue, self.strong, self.weak


def build(
    norms: Norms, count: int, seed: int, avoid: Set[str] = frozenset(), offensive: Set[str] = frozenset()
) -> list[Triplet]:
    """`count` items, sorted by cue. With one seed, a longer list contains every shorter one.

    Neither the words to `avoid` nor the `offensive` ones appear, nor do words that often evoke the latter.
    """
    banned = with_forms(avoid) | with_forms(offensive) | _evoking(norms, with_forms(offensive))
    distracting = with_forms(read_words(DISTRACTING))
    rng = random.Random(seed)
    by_letter: dict[str, list[Candidate]] = {}
    for cue in sorted(norms.associates):
        luck = CHANCE * rng.random()
        for candidate in _candidates(norms, cue, banned):
            cost = candidate.cost + DISTRACTION * len(distracting.intersection(candidate.words)) + luck
            by_letter.setdefault(cue[0], []).append(candidate._replace(cost=cost + rng.random()))
    queues = [iter(sorted(by_letter[letter])) for letter in sorted(by_letter, key=lambda _: rng.random())]
    chosen = list(islice(_take_turns(queues, norms), count))
    if len(chosen) < count:
        cure = f"Ask for {len(chosen)} or fewer, avoid fewer words, or use" if chosen else "Use"
        raise InputError(
            f"These norms can supply {len(chosen)} triplets with this seed, not {count}. {cure} larger norms "
            f"of first responses: a cue needs a strongest associate from {STRONG.low} to {STRONG.high}."
        )
    return [_triplet(norms, item) for item in sorted(chosen, key=lambda item: item.cue)]


def _evoking(norms: Norms, words: set[str]) -> set[str]:
    return {
        cue
        for cue, associates in norms.associates.items()
        if sum(associates[word] for word in sorted(words & associates.keys())) >= PRIMING
    }


def _candidates(norms: Norms, cue: str, banned: set[str]) -> Iterator[Candidate]:
    def usable(word: str) -> bool:
        return bool(re.fullmatch(r"[^\W\d_][^\W_]{1,29}", word)) and forms(word).isdisjoint(banned)

    ranked = sorted(norms.of(cue).items(), key=lambda pair: (-pair[1], pair[0]))
    strong, high = ranked[0]
    if (
        len(ranked) < 2
        or ranked[1][1] == high
        or not (STRONG.allows(high) and usable(cue) and usable(strong))
    ):
        return
    for weak, low in ranked[1:]:
        if not (WEAK.allows(low) and GAP.allows(high - low) and usable(weak)):
            continue
        pairs = list(combinations((cue, strong, weak), 2))
        if all(forms(a).isdisjoint(forms(b)) for a, b in pairs):
            cost = (
                STRONG.cost(high)
                + WEAK.cost(low)
                + GAP.cost(high - low)
                + UNFAMILIAR * sum(not norms.of(word) for word in (strong, weak))
                + LOOKALIKE * any(_look_alike(a, b) for a, b in pairs)
                + PER_LETTER * abs(len(strong) - len(weak))
                + BACKWARD * norms.strength(weak, cue)
                + RIVAL * (ranked[1][1] / high) ** 2
            )
            yield Candidate(cost, cue, strong, weak)


def _look_alike(a: str, b: str) -> bool:
    return a in b or b in a or a[:4] == b[:4] or (a[0], a[-3:]) == (b[0], b[-3:])


def _take_turns(queues: list[Iterator[Candidate]], norms: Norms) -> Iterator[Candidate]:
    used: set[str] = set()
    primed: set[str] = set()

    def evoked(item: Candidate) -> set[str]:
        return {other for word in item.words for other, value in norms.of(word).items() if value >= PRIMING}

    def fits(item: Candidate) -> bool:
        own = with_forms(item.words)
        return own.isdisjoint(used) and own.isdisjoint(primed) and evoked(item).isdisjoint(used)

    while queues:
        queue = queues.pop(0)
        if item := next(filter(fits, queue), None):
            used.update(with_forms(item.words))
            primed.update(evoked(item))
            queues.append(queue)
            yield item


def _triplet(norms: Norms, item: Candidate) -> Triplet:
    cue, strong, weak = map(norms.spell, item.words)
    high, low = (round(norms.strength(item.cue, word), 3) for word in (item.strong, item.weak))
    return Triplet(cue, strong, weak, high, low)
