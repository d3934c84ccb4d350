"""Each caveat as a sentence."""

from collections.abc import Sequence

from analysis.findings.analyse import Findings
from analysis.findings.caveat import Caveat, Kind
from analysis.findings.caveats import EXTREME_FACTOR
from analysis.findings.robustness import design_changes
from analysis.report import apa
from analysis.report.blocks import see
from analysis.report.text import (
    brief_listing,
    counted,
    label,
    listing,
    sentences,
    the_conditions,
)
from analysis.report.wording import names, sensitivity
from stimuli.plan.ids import TestId

CHANGES = {
    "unchecked": "cannot be checked",
    "appears": "becomes significant",
    "vanishes": "is no longer significant",
    "reverses": "reverses",
}
ON_CODES = ("unchecked", "doubtful", "disputed")
# For the long ones that bear on many tests, once a document has told them in full.
AGAIN = {
    "asking": "Here too, asking for intent is confounded with condition.",
    "timeouts": "Here too, a two-sided result depends on how the timeouts are counted.",
    "censored": "These times are censored too.",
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
            pairs = [names.against(id) for id in caveat.tests if id.family == "regret" and not id.block]
            return (
                "Some conditions never ran together, so their comparison is not randomised"
                f"{f': {brief_listing(pairs)}' if pairs else ''}."
            )
        case "asking":
            return (
                f"Intent was not asked for in {the_conditions(caveat.names)}{names.during(caveat.block)}, "
                "so asking is confounded with condition: a difference from the other conditions may come "
                "from being asked."
            )
        case "rewards":
            return "The conditions’ rewards differed, so they are compared on accuracy and not on regret."
        case "censored":
            return (
                f"A hard deadline ended {counted(caveat.count, 'trial')}{_in(caveat.names)} before a choice, "
                "so the reaction times are censored: the slowest are missing, and the means are too low."
                f"{_by_limit(caveat)}"
            )
        case "timeouts":
            planned = {each.id for each in findings.hypotheses.values()}
            # The mixed model shares the doubt on accuracy, but is not fitted again.
            first = sorted(
                (id for id in caveat.tests if id.family != "mixed"), key=lambda id: id not in planned
            )
            return (
                f"The deadline ended {_cut(caveat)} before a choice, and slowness can pass for error. "
                "Counting all timeouts as correct, or all as wrong, changes the two-sided result on "
                f"{brief_listing([names.subject(id) for id in first], 2)}{see('recounted')}."
            )
        case "late":
            return (
                f"Answers came after the time limit on {_cut(caveat)}. Late choices count, but their "
                f"times are left out, so the mean times are too low.{_by_limit(caveat)}"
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
                "Adding the usable answers of those who dropped out or were excluded changes the "
                f"conclusion on {brief_listing([names.subject(id) for id in caveat.tests])}."
            )
        case "welch":
            return (
                "Among the two-sided comparisons of regret, Welch’s test, which allows unequal variances, "
                "reaches another conclusion for "
                f"{brief_listing([_test(id) for id in caveat.tests])}."
            )
        case "omnibus":
            was = "was" if findings.results[caveat.tests[0]].significant else "was not"
            return f"The overall test of regret {was} significant, unlike the pairwise tests."
        case "items":
            return (
                f"The mixed model does not bear out the difference in {caveat.tests[0].family} for "
                f"{brief_listing([_test(id) for id in caveat.tests])}, which may therefore not hold for "
                "other items."
            )
        case "exclusions":
            return sensitivity.outcome(findings, findings.rejudged)
        case "late_plan":
            unstored = any(each.kind == "plan_differs" for each in findings.deviations)
            which = (
                "is not one that was stored with the study"
                if unstored
                else "took its final form after the data had been exported or reported on"
            )
            return f"The plan {which}, so its tests cannot be shown to be confirmatory."
        case "materials":
            return (
                "The quiz assumes that intent is the strong associate, but reported intent was not shown to "
                "be so on most trials."
            )
        case "untimed":
            return (
                f"In all, {apa.percent(caveat.count / total)} of the trials{_in(caveat.names)} were late or "
                "interrupted and have no usable time"
                f"{', so the reaction times describe only the rest' if caveat.count < total else ''}."
            )
        case "extreme_times":
            return (
                f"The mean times include {counted(caveat.count, 'trial')} of more than {EXTREME_FACTOR} "
                "times the median, so the medians are the safer guide."
            )
        case "unchecked":
            return (
                f"The strategy analyses use {counted(caveat.count, 'automatic code')} that no person checked."
            )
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


def told(findings: Findings, kind: Kind) -> str:
    """The caveats of this kind, if there are any."""
    return sentences(*(describe(findings, each) for each in findings.caveats if each.kind == kind))


def _cut(caveat: Caveat) -> str:
    share = apa.percent(max(caveat.count / caveat.total, 0.01))
    return f"{share} of the trials of {the_conditions(caveat.names)}{names.during(caveat.block)}"


def _by_limit(caveat: Caveat) -> str:
    return " The limits differed, which alone can make the times differ." * caveat.decisive


def _in(conditions: Sequence[str]) -> str:
    return f" in {the_conditions(conditions)}" if conditions else ""


def _test(id: TestId) -> str:
    return (names.against(id) or "the overall test") + names.during(id.block)
