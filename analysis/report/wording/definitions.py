"""What each measure that a hypothesis can name is, in a sentence."""

from analysis.dataset.blocks import Block
from analysis.findings.deadlines import ON_CHOICES
from analysis.findings.per_person import WINDOW
from stimuli.plan.choices import AT_BOUNDARY

MEASURES = {
    "regret": "Regret is a participant’s number of wrong answers, late ones included.",
    "slope": "The slope of regret is that of a participant’s cumulative regret on the trial number.",
    "rt": "Reaction time runs from the cue to the choice, over trials that are neither late nor interrupted.",
    "accuracy": "Accuracy is the share of a participant’s choices that were the better one.",
    "chance": "Accuracy is the share of a participant’s choices that were the better one.",
    "timeouts": "A timeout is a trial that the deadline ended before a choice.",
    "gain": "The gain is the share of better choices in the later half of the trials, minus the earlier.",
    **dict.fromkeys(
        AT_BOUNDARY,
        f"The change at a boundary is the share of better choices in the {WINDOW} trials after it, minus "
        f"that in the {WINDOW} before it, or in fewer if a block is shorter.",
    ),
    "strong_intent": "A strong intent is a trial on which a participant marks the strong associate.",
    "countered": "To counter is to choose the word that one did not mark.",
}
GENERAL_REGRET = (
    "Regret is the better choice’s chance of a reward minus that of the choice made, summed over a "
    "participant’s trials."
)
TIMEOUTS = (
    "A timeout adds to regret and is no part of accuracy, and in both slowness can pass for error. So a "
    "verdict will be called doubtful if it changes with all timeouts counted as "
    "correct, or all as wrong."
)


def definitions(families: set[str], blocks: list[Block]) -> list[str]:
    hard = any(block.hard for block in blocks)
    texts = dict(MEASURES)
    if hard or not all(block.reward and block.reward.certain for block in blocks):
        texts["regret"] = GENERAL_REGRET
    if hard:
        texts["regret"] += " A trial without a choice has a chance of zero."
        texts["rt"] += " The deadline censors it."
    said = [text for family, text in texts.items() if family in families]
    return list(dict.fromkeys(said + [TIMEOUTS] * (hard and bool(families & ON_CHOICES))))
