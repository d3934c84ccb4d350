"""What a person may be told of their score and bonus."""

from dataclasses import dataclass

from webexp.participation.participant import Run
from webexp.participation.steps import Step
from webexp.storage.schema import NO_CHOICE
from webexp.study.money import cents


@dataclass(frozen=True)
class Score:
    run: Run

    @property
    def section(self) -> str:
        """Of the phrases. A reward that came by chance does not show that the answer was correct."""
        return "correct" if all(block.reward.is_certain for block in self.run.blocks) else "wins"

    @property
    def is_secret(self) -> bool:
        """A stop can be undone, so only the finish may tell of trials without feedback."""
        run = self.run
        return run.step is not Step.FINISHED and not run.row.erased and None in run.shown(run.row.results)

    @property
    def unpaid(self) -> int:
        """Rewards that came after the time limit. Only for a study with a bonus."""
        return max(0, self.run.rewards - self.run.row.earned_cents // cents(self.run.design.pay.bonus))

    @property
    def missed(self) -> int:
        return self.run.row.results.count(NO_CHOICE)

    @property
    def time_limit_s(self) -> float | None:
        """None if it differs between blocks."""
        limits = {block.time_limit_s for block in self.run.blocks}
        return limits.pop() if len(limits) == 1 else None
