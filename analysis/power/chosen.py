"""Sizes for effects that someone chose: one d for every pair of conditions, or a plan's hypotheses."""

from dataclasses import replace
from functools import partial
from math import nan

from analysis.findings.measures import OPPOSED
from analysis.power.effects import Effects, comparison_id, published_effects
from analysis.power.sizes import Comparison, Plan
from analysis.stats.power import power_to_find, power_to_rule_out
from analysis.stats.result import ALPHA, Estimate
from stimuli.errors import InputError
from stimuli.plan import file
from stimuli.plan.choices import FAMILIES, KINDS, UNFIT, eligible


def plan_for_effect(
    d: float, source: Effects, power: float = 0.8, alpha: float = ALPHA, exclusion_rate: float | None = None
) -> Plan:
    """Two-sided tests of regret. `source` gives the conditions and the exclusion rate."""
    if not 0 < abs(d) <= file.MAX_D:
        raise InputError(f"The effect is d = {d}. Give one above 0 and at most {file.MAX_D}, such as 0.3.")
    plan = Plan.of(replace(source, source="your choice"), power, alpha, exclusion_rate)
    return _sized(plan, [(comparison_id(pair), " vs ".join(pair), pair, abs(d), 2) for pair in source.pairs])


def plan_for_hypotheses(
    planned: file.Plan,
    source: Effects,
    power: float = 0.8,
    exclusion_rate: float | None = None,
    conditions: list[str] | None = None,
) -> Plan:
    """Each hypothesis at its `smallest_d`. Without `conditions`, those of `source` serve if they can."""
    if not planned.hypotheses:
        raise InputError(f"{planned.source} has no hypothesis to size. Add one under [[hypotheses]].")
    known = {str(id): id.groups for id in eligible(source.conditions, source.conditions)}
    ids = [each.test for each in planned.hypotheses]
    groups = [known.get(id.partition("@")[0]) or _named_groups(id) for id in ids]
    cause = f"{UNFIT}; choose from {', '.join(KINDS)}"
    unknown = {id: f"{id!r} {cause}" for id, each in zip(ids, groups, strict=True) if each is None}
    planned.refuse(planned.at_tests(unknown))

    named = list(dict.fromkeys(name for each in groups for name in each or ()))
    # A test that the published study could not have had shows that its conditions are not this study's.
    is_other_design = source == published_effects() and not all(map(_could_be_published, ids))
    is_other_design |= not set(named) <= set(source.conditions)
    effects = replace(
        source,
        source=planned.source,
        conditions=conditions or (named if named and is_other_design else source.conditions),
        per_group=planned.per_group or source.per_group,
        planned=planned.per_group is not None,
    )
    tests = [
        (
            each.test if ids.count(each.test) == 1 else f"{each.test} ({each.name})",
            each.name,
            names or (),
            each.smallest_d,
            each.sides,
        )
        for each, names in zip(planned.hypotheses, groups, strict=True)
    ]
    return _sized(Plan.of(effects, power, planned.alpha, exclusion_rate), tests)


def _could_be_published(id: str) -> bool:
    return "@" not in id and id.partition(":")[0] in ("regret", "slope", "rt", "chance")


def _named_groups(id: str) -> tuple[str, ...] | None:
    """For a study of which there are no data yet. None if no study could have this test."""
    family, _, rest = id.partition("@")[0].partition(":")
    count = FAMILIES.get(family, -1)
    names = tuple(rest.split("-", max(count - 1, 0))) if rest else ()
    return names if len(set(names) - {""}) == len(names) == count and set(names) != set(OPPOSED) else None


def _sized(plan: Plan, tests: list[tuple[str, str, tuple[str, ...], float, int]]) -> Plan:
    """Each test is its id, label, conditions, d and sides.

    Nothing is assumed of the other tests, so Holm's correction is taken at its strictest: Bonferroni's.
    """
    comparisons = []
    for id, label, names, d, sides in tests:
        alone, holm, rule_out, rule_out_holm = (
            plan.size(partial(power, d, alpha=alpha, sides=sides, groups=max(len(names), 1)))
            for power in (power_to_find, power_to_rule_out)
            for alpha in (plan.alpha, plan.alpha / len(tests))
        )
        effect = Estimate("d", d, nan, nan)
        comparisons.append(Comparison(id, label, names, effect, alone, holm, sides, rule_out, rule_out_holm))
    return replace(plan, comparisons=comparisons)
