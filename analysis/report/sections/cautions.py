"""What could undercut the answers to the research questions."""

from analysis.findings.analyse import Findings
from analysis.report.sections.intent import asking_confound
from analysis.report.sections.intent_drift import attrition_changes_drift
from analysis.report.sections.learning import attrition_changes
from analysis.report.text import counted, label, listing
from analysis.stats.result import Result, direction

# At 80% power, a group of this size detects only d = 0.9 or more.
SMALL_GROUP = 20


def cautions(findings: Findings) -> list[str]:
    tests, people = findings.tests, findings.people
    warnings = []
    sizes = people["condition"].value_counts().reindex(findings.conditions, fill_value=0)
    if len(people) and sizes.min() < SMALL_GROUP:
        warnings.append(
            f"The smallest condition has {counted(sizes.min(), 'analysed participant')}. "
            "Tests on groups of this size miss all but large effects."
        )
    if direction(tests["attrition_by_condition"]) or direction(tests["exclusion_by_condition"]):
        warnings.append(
            "The conditions lost different shares of their participants, so those who remain may differ "
            "for reasons other than their condition."
        )
    if confound := asking_confound(findings):
        warnings.append(confound)
    if isinstance(strong := tests.get("strong_intent"), Result) and direction(strong) <= 0:
        warnings.append(
            "The quiz assumes that intent is the strong associate, but reported intent was not shown to be "
            "so on most trials."
        )
    if changed := attrition_changes(findings) + attrition_changes_drift(findings):
        warnings.append(
            f"Including everyone who was assigned a condition changes the conclusion on {listing(changed)}."
        )

    pairs = {f"{label(a)} against {label(b)}": tests[f"regret:{a}-{b}"] for a, b in findings.pairs}
    omnibus = tests["regret_by_condition"]
    doubted = [
        name
        for name, test in ({"all conditions": omnibus} | pairs).items()
        if isinstance(test, Result) and test.welch_disagrees
    ]
    if doubted:
        warnings.append(
            f"Welch’s test, which allows unequal variances, disagrees on regret for {listing(doubted)}."
        )
    if bool(direction(omnibus)) != any(map(direction, pairs.values())):
        warnings.append(
            f"The overall test of regret was {'' if direction(omnibus) else 'not '}significant, unlike the "
            "pairwise tests on which the first answer rests."
        )
    if unchecked := (findings.coding.loc[people.index, "source"] == "program").sum():
        warnings.append(
            f"No person has checked {counted(unchecked, 'strategy code')} that a program suggested."
        )
    return warnings
