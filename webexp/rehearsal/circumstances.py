"""What a block does to simulated people: its hint, its haste and its marking, scaled by the effect."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean

from webexp.study.blocks import Block
from webexp.study.design import Design

# Table 4.1 of Forney (2018), with no hint, the weak one and the strong one.
STRATEGY_COUNTS = {
    "counter_intent": (18, 17, 30),
    "guessing": (10, 11, 9),
    "other": (12, 9, 11),
    "intent": (15, 18, 5),
}
# Published regret falls with the hint by more than the mix of strategies explains.
HINT_LIFT = (-0.06, 0.0, 0.03)
NO_HINT, WEAK_HINT, STRONG_HINT = range(3)

# Marking a word takes time, and draws attention to the impulse.
MARKING_MS = 900
MARKING_LIFT = 0.15
# With a limit above this, nobody hurries.
AMPLE_S = 6

_AGAINST_THE_IMPULSE = re.compile(r"(?<!or )\bnever right|wins less often")


@dataclass(frozen=True)
class Circumstances:
    strategy_weights: tuple[float, ...]
    lift: float
    # How far a new hint unsettles what was learnt, and how far it speaks against the impulse.
    doubt: float
    advice: float
    haste: float
    marking_ms: float
    # Rewards, feedback and deadlines would part the conditions by themselves. So below an effect of 1,
    # this share of choices are guesses, and this share of times are kept within the shortest limit.
    guessing: float
    punctuality: float
    shortest_ms: float


def circumstances(design: Design, effect: float) -> dict[str, list[Circumstances]]:
    """For each condition, those of each block."""
    runs = {one.name: design.blocks_of(one.name) for one in design.conditions}
    hints = {name: list(accumulate((_strength(name, one) for one in runs[name]), max)) for name in runs}
    return {name: [_of(name, at, runs, hints, effect) for at in range(len(runs[name]))] for name in runs}


def _of(
    condition: str, at: int, runs: dict[str, tuple[Block, ...]], hints: dict[str, list[int]], effect: float
) -> Circumstances:
    def scaled(measure: Callable[[str], float]) -> float:
        """At `effect` times this condition's distance from the mean of all."""
        mean = fmean(map(measure, runs))
        return mean + effect * (measure(condition) - mean)

    def by_hint(published: Sequence[float]) -> float:
        return scaled(lambda name: published[hints[name][at]])

    def new_hint(strength: int) -> float:
        def is_given(name: str) -> bool:
            block, earlier = runs[name][at], runs[name][:at]
            return _strength(name, block) == strength and all(one.hint != block.hint for one in earlier)

        return scaled(is_given)

    def evening_out(trait: Callable[[Block], object]) -> float:
        differs = len({tuple(map(trait, blocks[: at + 1])) for blocks in runs.values()}) > 1
        return differs * max(1 - abs(effect), 0)

    marking = scaled(lambda name: runs[name][at].measure_intent)
    return Circumstances(
        strategy_weights=tuple(max(by_hint(counts), 0) for counts in STRATEGY_COUNTS.values()),
        lift=by_hint(HINT_LIFT) + MARKING_LIFT * marking,
        doubt=new_hint(WEAK_HINT),
        advice=new_hint(STRONG_HINT),
        haste=min(max(scaled(lambda name: max(1 - runs[name][at].time_limit_s / AMPLE_S, 0)), 0), 1),
        marking_ms=MARKING_MS * max(marking, 0),
        guessing=evening_out(lambda block: (block.reward, block.feedback)),
        punctuality=evening_out(lambda block: (block.time_limit_s, block.deadline)),
        shortest_ms=1000 * min(blocks[at].time_limit_s for blocks in runs.values()),
    )


def _strength(condition: str, block: Block) -> int:
    """Simulated people know the templates' hints, and take any other for a weak one."""
    if not block.hint:
        return NO_HINT
    is_strong = condition == "strong_hint" or _AGAINST_THE_IMPULSE.search(block.hint.replace("*", ""))
    return STRONG_HINT if is_strong else WEAK_HINT
