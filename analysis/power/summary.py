"""A plan as text for the terminal, and as JSON."""

import textwrap
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from analysis.power.curves import MAX_PER_GROUP
from analysis.power.sizes import Comparison, Plan


def as_json(plan: Plan) -> dict[str, Any]:
    def each(value: Callable[[Comparison], object]) -> dict[str, object]:
        return {comparison.id: value(comparison) for comparison in plan.comparisons}

    sizes = _curve_sizes(plan)
    return {
        "per_group": each(lambda c: c.alone.per_group),
        "per_group_holm": each(lambda c: c.holm.per_group),
        "recruit": each(lambda c: c.alone.recruit),
        "recruit_holm": each(lambda c: c.holm.recruit),
        "d": each(lambda c: {"value": c.d.value, "low": c.d.low, "high": c.d.high}),
        "source": plan.effects.source,
        "source_per_group": plan.effects.per_group,
        "source_power": each(lambda c: round(float(c.alone.curve(plan.effects.per_group)), 4)),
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
    sizes = _curve_sizes(plan)
    needed = [
        (
            _name(c),
            f"{c.d.value:.2f} [{c.d.low:.2f}, {c.d.high:.2f}]",
            *map(_count, (c.alone.per_group, c.alone.recruit, c.holm.per_group, c.holm.recruit)),
        )
        for c in plan.comparisons
    ]
    curves = [
        (f"{_name(c)}{label}", *(f"{power:.0%}".replace("100", ">99") for power in size.curve(sizes)))
        for c in plan.comparisons
        for label, size in (("", c.alone), (", Holm", c.holm))
    ]
    return "\n\n".join(
        [
            _wrap(
                f"Participants for {plan.power * 100:g}% power to find a difference in regret (Student's t, "
                f"two-sided, alpha {plan.alpha:g}), with the effects of {plan.effects.source}."
            ),
            _table(
                ("Comparison", "d [95% CI]", "Per group", "Recruit", "Per group, Holm", "Recruit, Holm"),
                needed,
            ),
            *map(_wrap, _advice(plan)),
            f"Power by the number analysed per group (the source study had {plan.effects.per_group}):",
            _table(("Comparison", *map(str, sizes)), curves),
        ]
    )


def _advice(plan: Plan) -> list[str]:
    advice = [
        f'"Recruit" is the total over {len(plan.effects.conditions)} conditions, of whom '
        f"{plan.exclusion_rate:.1%} are expected to drop out or be excluded."
    ]
    sizes = [comparison.holm for comparison in plan.comparisons]
    if all(size.per_group for size in sizes):
        largest = max(sizes, key=lambda size: size.per_group or 0)
        advice[0] += (
            " The report's conclusions follow Holm's correction, so to give every comparison that power, "
            f"recruit {_count(largest.recruit)} and analyse {_count(largest.per_group)} per group."
        )
    else:
        advice[0] += f' "Too many" is more than {MAX_PER_GROUP:,} per group.'
    if unsure := [_name(c) for c in plan.comparisons if c.d.low <= 0 <= c.d.high]:
        advice.append(
            f"The interval of d includes zero for {'; '.join(unsure)}. The true effect may be much smaller "
            "than the estimate, and the study would then have less power."
        )
    return advice


def _curve_sizes(plan: Plan) -> list[int]:
    """Up to ten round sizes, and that of the source study."""
    sizes = [digits * 10**exponent for exponent in range(5) for digits in (10, 15, 20, 30, 50, 75)]
    return sorted({*sizes[: bisect_left(sizes, plan.curve_end) + 1][-10:], plan.effects.per_group})


def _name(comparison: Comparison) -> str:
    return " vs ".join(comparison.pair)


def _count(n: int | None) -> str:
    return "too many" if n is None else f"{n:,}"


def _wrap(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False, break_long_words=False)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(header, *rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in (header, *rows)
    )
