"""Each caveat as a sentence, and its place beside the tests that it undercuts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from analysis.findings.analyse import Findings
from analysis.findings.caveats import EXTREME_FACTOR, Caveat
from analysis.findings.robustness import design_changes
from analysis.report import apa
from analysis.report.blocks import Block, Blocks, Heading, Paragraph, Table, texts
from analysis.report.text import (
    brief_listing,
    capital,
    counted,
    label,
    listing,
    sentences,
    tests_in,
    the_conditions,
)
from analysis.report.wording import names
from analysis.report.wording.names import WELCH
from analysis.stats.result import TestId

CHANGES = {
    "unchecked": "cannot be checked",
    "appears": "becomes significant",
    "vanishes": "is no longer significant",
    "reverses": "reverses",
}


def describe(findings: Findings, caveat: Caveat) -> str:
    count, total = f"{caveat.count:,}", caveat.total
    match caveat.kind:
        case "flagged":
            flag, *conditions = caveat.names
            doubt = "their answers may not be those of attentive people" if caveat.decisive else ""
            return (
                f"A quality flag ({names.flag(flag).lower()}) was raised for {count} of the "
                f"{counted(total, 'analysed participant')}{_in(conditions)}{doubt and f', so {doubt}'}."
            )
        case "empty":
            return f"Nobody in {the_conditions(caveat.names)} could be analysed."
        case "small":
            which = "smallest condition" if len(findings.present) > 1 else "sample"
            return (
                f"The {which} has {counted(caveat.count, 'analysed participant')}; tests on so few miss "
                "all but large effects, and overstate those that they find."
            )
        case "unequal_loss":
            return (
                "The conditions lost different shares of their participants, so those who remain may differ "
                "for reasons other than their condition."
            )
        case "apart":
            pairs = [names.against(id) for id in caveat.tests if id.family == "regret"]
            return (
                "Some conditions never ran together, so their comparison is not randomised"
                f"{f': {brief_listing(pairs)}' if pairs else ''}."
            )
        case "asking":
            return (
                f"Intent was not asked for in {the_conditions(caveat.names)}, so asking is confounded with "
                "condition: a difference from the other conditions may come from being asked."
            )
        case "lengths":
            return (
                f"The quiz had {count} to {total:,} trials, so regret is counted over the first {count}, "
                "which everyone had."
            )
        case "designs":
            changes = [f"{_test(id)} {CHANGES[change]}" for id, change in design_changes(findings).items()]
            return (
                f"The results on regret do not all hold with design adjusted for: {brief_listing(changes)}."
            )
        case "attrition":
            return (
                "Including everyone who was assigned a condition changes the conclusion on "
                f"{brief_listing([names.subject(id) for id in caveat.tests])}."
            )
        case "welch":
            return (
                "Welch’s test, which allows unequal variances, disagrees on regret for "
                f"{brief_listing([_test(id) for id in caveat.tests])}."
            )
        case "omnibus":
            was = "was" if findings.results[caveat.tests[0]].significant else "was not"
            return f"The overall test of regret {was} significant, unlike the pairwise tests."
        case "items":
            return (
                "The mixed model does not bear out the difference in regret for "
                f"{brief_listing([_test(id) for id in caveat.tests])}, which may therefore not hold for "
                "other items."
            )
        case "exclusions":
            return (
                "With the excluded participants put back, the verdict changes on "
                f"{brief_listing([names.subject(id) for id in caveat.tests])}."
            )
        case "materials":
            return (
                "The quiz assumes that intent is the strong associate, but reported intent was not shown to "
                "be so on most trials."
            )
        case "untimed":
            return (
                f"{apa.percent(caveat.count / total)} of the trials{_in(caveat.names)} were late or "
                "interrupted and have no usable time"
                f"{', so the reaction times describe only the rest' if caveat.count < total else ''}."
            )
        case "extreme_times":
            return (
                f"The mean times include {counted(caveat.count, 'trial')} of more than {EXTREME_FACTOR} "
                "times the median, so the medians are the safer guide."
            )
        case "unchecked":
            return f"No person has checked {counted(caveat.count, 'strategy code')} that a program suggested."
        case "doubtful":
            return (
                f"The coding program doubted its code for {count} of {counted(total, 'strategy text')}, so "
                "the results on strategies are uncertain."
            )
        case "disputed":
            thinned = (
                caveat.names and f", and with them most of the {listing(map(label, caveat.names))} group"
            )
            return (
                f"The coders’ open disagreements leave out {count} of {counted(total, 'strategy text')}"
                f"{thinned or ''}{'s' * (len(caveat.names) > 1)}."
            )


def beside_their_tests(findings: Findings, blocks: Iterable[Block], caveats: Sequence[Caveat]) -> Blocks:
    """Under each heading, the first paragraph or table that reports a test also says what undercuts it."""
    said: set[str] = set()
    for block in blocks:
        if isinstance(block, Heading):
            said = set()
        text = "".join(texts(block))
        if isinstance(block, Paragraph | Table) and (ids := set(tests_in(text))):
            # A block that reports Welch's version already shows where it disagrees.
            untold = [each for each in caveats if each.kind != "welch" or WELCH not in text]
            notes = [describe(findings, caveat) for caveat in untold if ids.intersection(caveat.tests)]
            new = [note for note in dict.fromkeys([*_left_out(findings, ids), *notes]) if note not in said]
            said.update(new)
            if isinstance(block, Table):
                block = replace(block, note=sentences(block.note, *new))
            else:
                block = Paragraph(sentences(block.text, *new))
        yield block


def _left_out(findings: Findings, ids: set[str]) -> Iterator[str]:
    """Conditions with nobody in them have a caveat of their own."""
    gaps: dict[tuple[str, str], list[str]] = {}
    for id, result in findings.results.items():
        if id in ids and result.basis:
            for name, why in result.basis.left_out.items():
                if name in findings.present:
                    gaps.setdefault((name, why), []).append(names.measure(id))
    alike: dict[tuple[str, str], list[str]] = {}
    for (name, why), measures in gaps.items():
        alike.setdefault((listing(dict.fromkeys(measures)), why), []).append(name)
    for (tested, why), conditions in alike.items():
        several = len(conditions) > 1
        yield (
            f"{capital(the_conditions(conditions))} {'are each' if several else 'is'} missing from the "
            f"analysis of {tested}, because {why.replace('the condition has', 'it has')}."
        )


def _in(conditions: Sequence[str]) -> str:
    return f" in {the_conditions(conditions)}" if conditions else ""


def _test(id: TestId) -> str:
    return names.against(id) or "the overall test"
