"""What makes a good item, after section 4.1.1 of Forney (2018). The builder and the audit share it."""

from typing import NamedTuple


class Target(NamedTuple):
    ideal: float
    spread: float  # the standard deviation in the published list
    low: float
    high: float

    def allows(self, strength: float) -> bool:
        return self.low <= round(strength, 6) <= self.high

    def cost(self, strength: float) -> float:
        return ((strength - self.ideal) / self.spread) ** 2


STRONG = Target(0.34, 0.03, 0.28, 0.40)
WEAK = Target(0.04, 0.02, 0.01, 0.09)
GAP = Target(0.30, 0.03, 0.24, 0.38)

# From this strength on, a word of one item counts as a strong associate of a word in another.
PRIMING = 0.10
