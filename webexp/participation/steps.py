"""The order of a run's steps."""

from enum import StrEnum, auto


class Step(StrEnum):
    INSTRUCTIONS = auto()
    QUIZ = auto()
    STRATEGY = auto()
    DEMOGRAPHICS = auto()
    FINISHED = auto()

    @property
    def position(self) -> int:
        return _ORDER.index(self)

    @property
    def next(self) -> "Step":
        return _ORDER[self.position + 1]


_ORDER = tuple(Step)
FIRST = _ORDER[0]
