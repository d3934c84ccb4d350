"""An exported column, declared once for both its table and the codebook."""

from collections.abc import Callable
from dataclasses import dataclass

from webexp.participation.participant import Run

FLAG = "0 or 1"


@dataclass(frozen=True)
class Column:
    name: str
    values: str
    meaning: str
    # For a participant; by default the stored column of the same name.
    compute: Callable[[Run], object] | None = None
    only: str | None = None  # "private" or "public"

    def of(self, run: Run) -> object:
        return self.compute(run) if self.compute else getattr(run.row, self.name)
