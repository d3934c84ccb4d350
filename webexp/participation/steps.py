"""The order of a run's steps."""

from enum import StrEnum, auto


class Step(StrEnum):
    INSTRUCTIONS = auto()
    QUIZ = auto()
    STRATEGY = auto()
    QUESTIONS = auto()  # only in a study with questions of its own after the quiz
    DEMOGRAPHICS = auto()
    FINISHED = auto()

    @property
    def position(self) -> int:
        return _ORDER.index(self)

    @property
    def next(self) -> "Step":
        return _ORDER[self.position + 1]


class Page(StrEnum):
    """A page of questions."""

    BEFORE = auto()
    AFTER = auto()
    DEMOGRAPHICS = auto()

    @property
    def step(self) -> Step:
        return {"before": Step.INSTRUCTIONS, "after": Step.QUESTIONS, "demographics": Step.DEMOGRAPHICS}[self]


PAGE_AT = {page.step: page for page in Page}
_ORDER = tuple(Step)
FIRST = _ORDER[0]
