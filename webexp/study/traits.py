"""What can truly be said of some blocks: of one, of a condition's, or of all in the study."""

from collections.abc import Callable, Sequence

from webexp.study.blocks import Block

Blocks = Sequence[Block]

CHOICES = ("strong", "weak", "marked", "other")


def better_choice(block: Block) -> str:
    first, second = block.reward.chances
    return CHOICES[2 * block.reward.by_mark + (second > first)]


def procedure_varies(blocks: Blocks) -> bool:
    return len({(one.time_limit_s, one.deadline, one.feedback, one.measure_intent) for one in blocks}) > 1


def rule_changes(blocks: Blocks) -> bool:
    return len({block.reward for block in blocks}) > 1


def hints_differ(runs: Sequence[Blocks]) -> bool:
    return len({tuple(block.hint for block in blocks) for blocks in runs}) > 1


def expected_rewards(blocks: Blocks, chance: Callable[[tuple[float, float]], float]) -> float:
    """`chance` turns a trial's two chances into the person's: `max` for the best choices."""
    return sum(block.trials * chance(block.reward.chances) for block in blocks)
