"""How many participants the next study needs."""

from analysis.power.chosen import plan_for_effect, plan_for_hypotheses
from analysis.power.effects import Effects, pilot_effects, published_effects
from analysis.power.sizes import Plan, plan_study

__all__ = [
    "Effects",
    "Plan",
    "pilot_effects",
    "plan_for_effect",
    "plan_for_hypotheses",
    "plan_study",
    "published_effects",
]
