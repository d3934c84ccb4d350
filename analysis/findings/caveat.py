"""One thing that undercuts a conclusion."""

from dataclasses import dataclass
from typing import Any, Literal

from stimuli.plan.ids import TestId

Kind = Literal[
    "empty", "small", "unequal_loss", "flagged", "untimed", "extreme_times", "unchecked", "doubtful",
    "disputed", "asking", "apart", "lengths", "designs", "attrition", "welch", "omnibus", "materials",
    "items", "exclusions", "late_plan", "censored", "rewards", "timeouts", "late",
]  # fmt: skip


@dataclass(frozen=True)
class Caveat:
    """`count` of `total` are affected, and `names` are the conditions, flag or strategies concerned.

    No answer to a research question may rest on the tests of a `decisive` caveat.
    """

    kind: Kind
    tests: tuple[TestId, ...] = ()
    names: tuple[str, ...] = ()
    count: int = 0
    total: int = 0
    decisive: bool = False
    block: str = ""  # if it holds for that one only, or most there

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value or key == "tests"}
