"""The part of the quiz that one load of its page plays.

It runs on through blocks that look alike, so that nothing betrays a change of the reward or the words alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from webexp.participation.participant import Run
from webexp.study.blocks import Block


@dataclass(frozen=True)
class Stretch:
    run: Run
    trials: range
    # Its first block, and the one before that.
    block: Block
    before: Block | None

    @property
    def is_at_start(self) -> bool:
        return self.run.answered + 1 == self.trials.start

    @property
    def is_resumed(self) -> bool:
        """Whether the next cue may have been seen."""
        return not (self.is_at_start and self.run.begins_block)

    def news(self) -> Iterator[str]:
        """What has changed in how to answer."""
        say, old, new = self.run.design.say, self.before or self.block, self.block
        if new.time_limit_s != old.time_limit_s:
            yield say("next_part.time_limit", count=new.time_limit_s)
        if new.is_hard != old.is_hard:
            yield say(f"next_part.{new.deadline}_deadline")
        if new.measure_intent != old.measure_intent:
            yield say("next_part.marking" if new.measure_intent else "next_part.no_marking")
        if new.feedback != old.feedback:
            yield say("next_part.feedback" if new.feedback else "next_part.no_feedback")

    def for_script(self) -> dict[str, object]:
        return {
            "lastTrial": self.trials[-1],
            "limitMs": round(self.block.time_limit_s * 1000),
            "isHard": self.block.is_hard,
            "isResumed": self.is_resumed,
            "decimalSign": self.run.design.say.decimal_sign,
        }


def stretch_of(run: Run) -> Stretch:
    """That of the next trial."""
    blocks = run.blocks
    firsts = list(accumulate((block.trials for block in blocks), initial=1))
    starts = [0, *(n for n in range(1, len(blocks)) if _is_announced(blocks[n], blocks[n - 1]))]
    start = max(n for n in starts if firsts[n] <= run.answered + 1)
    end = min((n for n in starts if n > start), default=len(blocks))
    return Stretch(
        run, range(firsts[start], firsts[end]), blocks[start], blocks[start - 1] if start else None
    )


def _is_announced(block: Block, before: Block) -> bool:
    seen = ("time_limit_s", "deadline", "feedback", "measure_intent", "hint")
    return bool(block.text) or any(getattr(block, name) != getattr(before, name) for name in seen)
