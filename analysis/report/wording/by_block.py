"""Sentences on accuracy in one block, at its start, and across the blocks. Block "" is the whole run."""

import itertools

from analysis.dataset.blocks import Reward
from analysis.findings.analyse import Findings
from analysis.findings.measures import Sample
from analysis.report import apa
from analysis.report.blocks import see
from analysis.report.text import capital, counted, label, listing, sentences, the_conditions
from analysis.report.wording import names
from analysis.report.wording.claims import (
    CHANCE,
    FEW,
    TRENDS,
    by_direction,
    claim,
    compared,
    differs,
    pairwise,
)
from analysis.stats.result import direction
from stimuli.plan.ids import TestId

CHANGES = {1: "rose", -1: "fell", 0: "did not change significantly"}


def headline(findings: Findings) -> str:
    """The means, without a test."""
    parts = {block: part for block, part in findings.parts.items() if not part.choices.empty}
    if len(parts) > FEW + 1:
        means = [part.people["accuracy"].mean() for part in parts.values()]
        return f"Mean accuracy ran from {apa.percent(min(means))} to {apa.percent(max(means))} in the blocks."
    said = {block: f"mean accuracy {_by_condition(part, 'accuracy')}." for block, part in parts.items()}
    return sentences(
        *(capital(f"in the {label(block)} block, {text}" if block else text) for block, text in said.items())
    )


def at_boundaries(findings: Findings) -> str:
    changes = {name: by_direction(findings, "change", CHANGES, name) for name in findings.blocks}
    return sentences(
        *(
            f"At the start of the {label(name)} block, accuracy {each}."
            for name, each in changes.items()
            if each
        )
    )


def switching(findings: Findings) -> str:
    """Opens a sentence, where being correct is the same as switching."""
    rewards = [block.reward for block in findings.dataset.every_block]
    same = all(each and each.by_mark and each.contrary > each.obvious for each in rewards)
    return "A correct choice is a switch from one’s own mark. Overall, " * same


def across(findings: Findings, measure: str) -> str:
    """The effect of block, and its interaction with condition."""
    main, both = TestId(f"{measure}_by_block"), TestId(f"{measure}_by_block_by_condition")
    what, shared = names.measure(main), findings.shared_blocks
    blocks = (
        f"the {listing(map(label, shared)) + ' ' if 0 < len(shared) < len(findings.blocks) else ''}blocks"
    )
    said = claim(
        main,
        findings.results.get(main),
        f"{what} differed between {blocks}",
        f"{what} did not differ significantly between {blocks}",
    )
    if not (result := findings.results.get(both)):
        return said
    where = compared(findings, result)
    subject = f"the block × condition interaction in {what}" + f" over {where}" * (where != "conditions")
    return sentences(
        said, claim(both, result, f"{subject} was significant", f"{subject} was not significant")
    )


def within(findings: Findings, block: str) -> str:
    """The conditions against each other and against chance, and their course."""
    chance, trend = (
        by_direction(findings, family, words, block)
        for family, words in (("chance", CHANCE), ("learning", TRENDS))
    )
    return sentences(
        differs(findings, "mean_accuracy_by_condition", block=block)
        * (len(findings.family("accuracy", block)) > 1),
        pairwise(findings, "accuracy", "accuracy", few=1 if block else FEW, block=block, named=True),
        chance and f"Accuracy {chance}{see('chance')}.",
        trend
        and f"Over the {'block’s ' * bool(block)}trials, the odds of a correct answer "
        f"{trend}{see('learning')}.",
    )


def timeouts(findings: Findings, block: str) -> str:
    part = findings.parts[block]
    if not (part.dataset.has_hard_deadline and part.present):
        return ""
    if part.trials["answered"].all():
        return "No trial timed out."
    silent = part.people["accuracy"].isna().sum()
    return sentences(
        f"The share of timeouts {_by_condition(part, 'timeouts')}{see('timeouts')}.",
        f"That leaves {counted(silent, 'participant')} without a choice, and so without an accuracy."
        * bool(silent),
        "The choices made are the faster ones, and may differ from those that the deadline cut off.",
    )


def boundary(findings: Findings, block: str) -> str:
    people, results = findings.blocks[block].people, findings.family("change", block)
    people = people.dropna(subset="change")
    if people.empty:
        return ""
    window = listing((f"{each:.0f}" for each in sorted(set(people["window"]))), "or")
    span = f"the last {window} trials before the block with its first {window}"
    means = people.groupby("condition")[["before", "after"]].mean().map(apa.percent)

    def change(name: str) -> str:
        id, (before, after) = TestId("change", name, block=block), means.loc[name]
        opening = f"in {the_conditions([name])}, accuracy" if len(findings.conditions) > 1 else "accuracy"
        if id not in results:
            return f"{capital(opening)} was {before} before and {after} after."
        return claim(
            id,
            results[id],
            f"{opening} {CHANGES[direction(results[id])]} from {before} to {after}",
            f"{opening} {CHANGES[0]} ({before} and {after})",
        )

    each = by_direction(findings, "change", CHANGES, block)
    return sentences(
        f"The change at the boundary compares {span if window != '1' else 'the trial on each side of it'}"
        f"{see('change')}.",
        _turn(findings, block),
        each and f"Accuracy {each}."
        if len(means) > FEW
        else sentences(*(change(name) for name in findings.present if name in means.index)),
        pairwise(
            findings,
            "change_difference",
            "the change in accuracy",
            ("more favourable", "less favourable"),
            few=1,
            block=block,
            named=True,
        ),
    )


def _turn(findings: Findings, block: str) -> str:
    """Where the better choice became another at the start of this block."""

    def better(rule: Reward) -> tuple[bool, bool]:
        return rule.by_mark, rule.contrary > rule.obvious

    turned = {
        condition: earlier.reward.by_mark == later.reward.by_mark
        for (_, condition), blocks in findings.dataset.schedules.items()
        for earlier, later in itertools.pairwise(blocks)
        if later.name == block and earlier.reward and later.reward
        if better(earlier.reward) != better(later.reward)
    }
    if not turned:
        return ""
    where = f" in {the_conditions(list(turned))}" * (set(turned) != set(findings.conditions))
    so = "falls" if all(turned.values()) else "can change even"
    return (
        f"The better choice changed here{where}, so accuracy {so} in people who keep to what they had "
        "learned."
    )


def _share(value: float) -> str:
    return "under 1%" if 0 < value < 0.01 else apa.percent(value)


def _by_condition(part: Sample, share: str) -> str:
    """Such as "was 60% in the a condition and 80% in the b condition"."""
    means = part.people.groupby("condition")[share].mean().reindex(part.present).dropna()
    if len(part.present) == 1:
        return f"was {_share(means.iloc[0])}"
    if len(means) > FEW + 1:
        low, high = (
            f"{_share(means[name])} in {the_conditions([name])}" for name in (means.idxmin(), means.idxmax())
        )
        return f"ran from {low} to {high}"
    return "was " + listing(f"{_share(mean)} in {the_conditions([name])}" for name, mean in means.items())
