"""The rules of each block, once for all the conditions that share them."""

from dataclasses import dataclass

from webexp.study.blocks import Block
from webexp.study.design import Design


@dataclass(frozen=True)
class Version:
    """`conditions` is empty if everyone gets it."""

    block: Block
    conditions: tuple[str, ...]

    @property
    def reward(self) -> str:
        reward = self.block.reward
        words = (
            ("the marked word", "the other word")
            if reward.by_mark
            else ("the stronger word", "the weaker word")
        )
        chances = (
            f"{word} {chance * 100:g}% of the time"
            for word, chance in zip(words, reward.chances, strict=True)
        )
        always = f"always and only {words[reward.chances[1] == 1]}"
        return (always if reward.is_certain else ", and ".join(chances)).capitalize()


def versions(design: Design) -> list[Version]:
    names = tuple(condition.name for condition in design.conditions)
    who: dict[Block, tuple[str, ...]] = {}
    for in_each_condition in zip(*map(design.blocks_of, names), strict=True):
        for name, block in zip(names, in_each_condition, strict=True):
            who[block] = (*who.get(block, ()), name)
    return [Version(block, () if sharing == names else sharing) for block, sharing in who.items()]
