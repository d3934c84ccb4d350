"""What our own texts and hints assert, in any release, and the rules under which each assertion is true."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from webexp.study import traits
from webexp.study.blocks import PUBLISHED_REWARD, Block
from webexp.study.traits import Blocks


@dataclass(frozen=True)
class Scene:
    """A block, with all blocks of its condition, and how the conditions differ."""

    block: Block
    run: Blocks
    differ_but_not_in_hints: bool

    @property
    def earlier(self) -> Blocks:
        return self.run[: self.run.index(self.block)]


@dataclass(frozen=True)
class Claim:
    wording: re.Pattern[str]
    holds: Callable[[Scene], bool]
    fact: str
    # What a text file can put around it. A hint has no braces.
    only_if: str = ""


def _words(*slots: str, gap: int = 3) -> re.Pattern[str]:
    """These words in order, with a few others between them, but none that turns the meaning round."""
    between = rf"(?: (?!(?:not|never|cannot|no|always)\b)\w+){{0,{gap}}}? "
    return re.compile(r"(?<!no )(?<!not )\b" + between.join(f"(?:{slot})" for slot in slots) + r"\b")


def scenes(runs: Sequence[Blocks]) -> list[list[Scene]]:
    """For each condition, those of its blocks."""
    differ = _differ_but_not_in_hints(runs)
    return [[Scene(block, run, differ) for block in run] for run in runs]


def _differ_but_not_in_hints(runs: Sequence[Blocks]) -> bool:
    unmarked = {tuple(one.model_copy(update={"measure_intent": False}) for one in run) for run in runs}
    return len(unmarked) > 1 and not traits.hints_differ(runs)


_RIGHT = "right|correct"
_IMPULSE = "feel|feels|impulse|instinct"
_LUCK = "rewards come by chance"

CLAIMS = (
    Claim(
        _words("one|single|same", "rule", "whole|entire|throughout|all|every", gap=4),
        lambda scene: not traits.rule_changes(scene.run),
        "the rewards change between blocks",
    ),
    Claim(
        _words("rule", "has changed|have changed|just changed|now changed|is now different", gap=1),
        lambda scene: traits.rule_changes([*scene.earlier, scene.block]),
        "the rewards have not changed by then",
    ),
    Claim(
        _words(_IMPULSE, "never", _RIGHT, gap=7),
        lambda scene: scene.block.reward.chances[0] == 0,
        "the first impulse can be rewarded",
    ),
    Claim(
        _words(_IMPULSE, "always", "or", "never", gap=7),
        lambda scene: scene.block.reward.chances[0] in (0, 1),
        "the first impulse is rewarded only some of the time",
    ),
    Claim(
        _words("you mark|marked word", "wins less"),
        lambda scene: traits.better_choice(scene.block) == "other",
        "switching from the mark is not the better choice",
    ),
    Claim(
        _words("less common|less obvious|less related|uncommon|rarer?|weak|weaker", "always", _RIGHT, gap=4),
        lambda scene: scene.block.reward == PUBLISHED_REWARD,
        "the weak word is not always the rewarded one",
        "weak_better and not better_varies and not by_chance",
    ),
    Claim(
        _words("impulse|instinct", "usually|mostly|often", "wrong|incorrect|worse"),
        lambda scene: traits.better_choice(scene.block) in ("weak", "other"),
        "the first impulse is the better choice",
        "not strong_better and not marked_better",
    ),
    Claim(
        _words("marks?", "not scored|not count|not be scored|never scored|unscored"),
        lambda scene: not any(block.reward.by_mark for block in scene.run),
        "the mark decides a reward",
        "not by_mark",
    ),
    Claim(
        _words("rule", "makes|decides", "one|which", _RIGHT),
        lambda scene: scene.block.reward.is_certain,
        _LUCK,
        "not by_chance",
    ),
    Claim(
        _words(f"(?:{_RIGHT}) answers?", "earns?|pays?", gap=7),
        lambda scene: scene.block.reward.is_certain,
        _LUCK,
        "not by_chance",
    ),
    Claim(
        _words("(?:can|may) still (?:answer|respond|choose)|late answers? (?:\\w+ ){1,4}but you"),
        lambda scene: not scene.block.is_hard,
        "a trial ends at its time limit",
        "not hard_deadline",
    ),
    Claim(
        _words("receive", "for answering", "all|every"),
        lambda scene: not scene.block.is_hard,
        "the base pay is also for someone who misses a deadline",
        "not hard_deadline",
    ),
    Claim(
        _words("question", "ends", "without an answer"),
        lambda scene: scene.block.is_hard,
        "a late answer is still taken",
        "hard_deadline",
    ),
    Claim(
        _words("you", "see|told|learn|shown", "whether|if", f"{_RIGHT}|won"),
        lambda scene: scene.block.feedback,
        "there is no feedback",
        "not no_feedback",
    ),
    Claim(
        _words("you will (?:not|no longer)", "see|told", "whether|if", f"{_RIGHT}|won"),
        lambda scene: not scene.block.feedback,
        "there is feedback",
        "no_feedback",
    ),
    Claim(
        _words("all|answer them all", "works?|in", "same way|alike"),
        lambda scene: not traits.procedure_varies(scene.run),
        "the limit, deadline, feedback or marking changes between blocks",
        "not parts_differ",
    ),
    Claim(
        _words("versions", "differ|not all", "hints?", gap=5),
        lambda scene: not scene.differ_but_not_in_hints,
        "the conditions differ in something other than hints",
        "hints_differ",
    ),
)
