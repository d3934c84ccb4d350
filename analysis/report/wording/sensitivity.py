"""What becomes of the verdicts with the excluded participants put back."""

from collections.abc import Sequence

from analysis.findings.analyse import Findings
from analysis.findings.verdicts import Rejudged
from analysis.report.blocks import see
from analysis.report.text import brief_listing, counted
from analysis.report.wording.names import against


def outcome(findings: Findings, pairs: Sequence[Rejudged]) -> str:
    if not pairs:
        return ""
    changes = [
        f"on {each.hypothesis or against(each.id)} from {each.before.verdict} to {each.after.verdict}"
        for each in pairs
        if each.changed
    ]
    restored = counted(sum(findings.without_exclusions.restored.values()), "excluded participant")
    effect = f"the verdict {brief_listing(changes)}" if changes else "no verdict"
    return f"Putting back {restored} changed {effect}{see('sensitivity')}."
