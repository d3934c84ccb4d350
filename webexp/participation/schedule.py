"""Draws a run: its words, their sides and its luck. And says what a choice in it is worth."""

from dataclasses import dataclass
from random import Random

from stimuli.word_list import Triplet
from webexp.study.blocks import Block
from webexp.study.design import Design


@dataclass(frozen=True)
class Outcome:
    chose_weak: bool | None
    correct: bool  # the choice was the better one
    rewarded: bool
    regret: float


@dataclass(frozen=True, slots=True)
class Trial:
    number: int
    block: Block
    triplet: Triplet
    weak_first: bool
    luck: str  # the run's secret

    @property
    def choices(self) -> list[str]:
        pair = [self.triplet.strong, self.triplet.weak]
        return pair[::-1] if self.weak_first else pair

    def outcome(self, choice: str | None, intent: str | None) -> Outcome:
        """The luck was drawn at consent, so an answer that is sent again gets no second draw."""
        reward, chose_weak = self.block.reward, None if choice is None else choice == self.triplet.weak
        chances = reward.chances
        chance = 0.0 if choice is None else chances[choice != intent if reward.by_mark else bool(chose_weak)]
        rewarded = chance == 1 or (chance > 0 and Random(f"{self.luck}:{self.number}").random() < chance)
        return Outcome(chose_weak, chance == max(chances), rewarded, round(max(chances) - chance, 12))


def draw(design: Design, condition: str, random: Random) -> dict[str, object]:
    """The columns that hold a run's schedule."""
    blocks = design.blocks_of(condition)
    seen: set[str] = set()
    words = {}
    for block in design.in_drawing_order(condition):
        pool = design.positions_of(block)
        spare = random.sample(pool, min(len(pool), block.trials + len(seen)))
        words[block.name] = [one for one in spare if _cue(design, one) not in seen][: block.trials]
        seen.update(_cue(design, one) for one in words[block.name])
    return {
        "triplets": [index for block in blocks for index in words[block.name]],
        "weak_first": "".join(side for block in blocks for side in _balanced_sides(block.trials, random)),
        "luck": f"{random.getrandbits(128):032x}",
    }


def _cue(design: Design, index: int) -> str:
    return design.triplets[index].cue.lower()


def _balanced_sides(trials: int, random: Random) -> list[str]:
    sides = list("01" * (trials // 2) + random.choice("01") * (trials % 2))
    random.shuffle(sides)
    return sides
