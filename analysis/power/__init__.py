"""How many participants the next study needs, to compare regret between each pair of conditions."""

from analysis.power.effects import Effects, pilot_effects, published_effects
from analysis.power.sizes import Plan, plan_study

__all__ = ["Effects", "Plan", "pilot_effects", "plan_study", "published_effects"]
