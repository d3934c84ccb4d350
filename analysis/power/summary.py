"""A plan as text for the terminal, and as JSON."""

import textwrap
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tabulate import tabulate

from analysis.power.curves import MAX_PER_GROUP
from analysis.power.sizes import Comparison, Plan, Size
from analysis.report.text import counted


def as_json(plan: Plan) -> dict[str, Any]:
    def each(value: Callable[[Comparison], object]) -> dict[str, object]:
        return {comparison.id: value(comparison) for comparison in plan.comparisons}

    def at_source(size: Size | None) -> float | None:
        return round(float(size.curve(plan.effects.per_group)), 4) if size else None

    sizes = _curve_sizes(plan)
    ruling_out = {
        "per_group_rule_out": each(lambda c: c.rule_out and c.rule_out.per_group),
        "per_group_rule_out_holm": each(lambda c: c.rule_out_holm and c.rule_out_holm.per_group),
        "source_power_rule_out": each(lambda c: at_source(c.rule_out)),
    }
    return {
        "per_group": each(lambda c: c.alone.per_group),
        "per_group_holm": each(lambda c: c.holm.per_group),
        "recruit": each(lambda c: c.alone.recruit),
        "recruit_holm": each(lambda c: c.holm.recruit),
        **(ruling_out if plan.chosen else {}),
        "d": each(lambda c: {"value": c.d.value} | _limits(c)),
        "source": plan.effects.source,
        "source_per_group": plan.effects.per_group,
        "source_power": each(lambda c: at_source(c.alone)),
        "power": plan.power,
        "alpha": plan.alpha,
        "exclusion_rate": plan.exclusion_rate,
        "curve": {
            "per_group": sizes,
            "power": each(lambda c: c.alone.curve(sizes).round(4).tolist()),
            "power_holm": each(lambda c: c.holm.curve(sizes).round(4).tolist()),
        },
    }


def as_text(plan: Plan) -> str:
    sizes, rows = _curve_sizes(plan), list(_rows(plan))
    needed = [
        (label, d, *map(_count, (alone.per_group, alone.recruit, holm.per_group, holm.recruit)))
        for label, d, alone, holm in rows
    ]
    curves = [
        (label + suffix, *(f"{power:.0%}".replace("100", ">99") for power in size.curve(sizes)))
        for label, _, alone, holm in rows
        for suffix, size in (("", alone), (", Holm", holm))[: len(plan.comparisons)]
    ]
    aim, d = "find a difference in regret", "d [95% CI]"
    if plan.chosen:
        aim, d = "find each effect, and to rule it out if there is none", "d"
    source = "the plan has" if plan.effects.planned else "the source study had"
    return "\n\n".join(
        [
            _wrap(
                f"Participants for {plan.power * 100:g}% power to {aim} (Student's t, {plan.sidedness}, "
                f"alpha {plan.alpha:g}), with the effects of {plan.effects.source}."
            ),
            _table(("Comparison", d, "Per group", "Recruit", "Per group, Holm", "Recruit, Holm"), needed),
            *map(_wrap, _advice(plan)),
            f"Power by the number analysed per group ({source} {plan.effects.per_group}):",
            _table(("Comparison", *map(str, sizes)), curves),
        ]
    )


def _rows(plan: Plan) -> Iterator[tuple[str, str, Size, Size]]:
    for c in plan.comparisons:
        if c.rule_out and c.rule_out_holm:
            yield f"{c.label}: find", f"{c.d.value:g}", c.alone, c.holm
            yield f"{c.label}: rule out", f"{c.d.value:g}", c.rule_out, c.rule_out_holm
        else:
            yield c.label, f"{c.d.value:.2f} [{c.d.low:.2f}, {c.d.high:.2f}]", c.alone, c.holm


def _advice(plan: Plan) -> list[str]:
    advice = [
        f'"Recruit" is the total over {counted(len(plan.effects.conditions), "condition")} '
        f"({', '.join(plan.effects.conditions)}), of whom "
        f"{plan.exclusion_rate:.1%} are expected to drop out or be excluded."
    ]
    sizes = plan.deciding_sizes
    if all(size.per_group for size in sizes):
        largest = max(sizes, key=lambda size: size.per_group or 0)
        advice[0] += (
            " The report's conclusions follow Holm's correction, so to give every comparison that power, "
            f"recruit {_count(largest.recruit)} and analyse {_count(largest.per_group)} per group."
        )
        if plan.effects.planned and plan.effects.per_group < (largest.per_group or 0):
            advice.append(f"The plan's per_group of {plan.effects.per_group:,} is too small for that.")
    else:
        advice[0] += f' "Too many" is more than {MAX_PER_GROUP:,} per group.'
    if unsure := [c.label for c in plan.comparisons if c.d.low <= 0 <= c.d.high]:
        advice.append(
            f"The interval of d includes zero for {'; '.join(unsure)}. The true effect may be much smaller "
            "than the estimate, and the study would then have less power."
        )
    return advice


def _curve_sizes(plan: Plan) -> list[int]:
    """Up to ten round sizes, and that of the source study."""
    sizes = [digits * 10**exponent for exponent in range(5) for digits in (10, 15, 20, 30, 50, 75)]
    return sorted({*sizes[: bisect_left(sizes, plan.curve_end) + 1][-10:], plan.effects.per_group})


def _limits(c: Comparison) -> dict[str, float | None]:
    return {"low": c.d.low, "high": c.d.high} if c.d.known else {"low": None, "high": None}


def _count(n: int | None) -> str:
    return "too many" if n is None else f"{n:,}"


def _wrap(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False, break_long_words=False)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    align = ("left", *["right"] * (len(header) - 1))
    return tabulate(rows, header, "plain", colalign=align, disable_numparse=True)
