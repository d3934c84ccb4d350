"""The verdicts beside what they become with the excluded participants put back."""

from analysis.findings.analyse import Findings
from analysis.report.blocks import see
from analysis.report.text import counted
from analysis.report.wording.names import contrast
from analysis.report.wording.verdicts import tested_effects
from analysis.stats.result import Result
from analysis.stats.verdicts import Judgement

Verdicts = list[tuple[str, Judgement, Judgement]]  # by name, with the exclusions and without


def on_hypotheses(findings: Findings) -> Verdicts:
    wider = findings.without_exclusions
    return [
        (name, each.judgement, wider.hypotheses[name].judgement)
        for name, each in findings.hypotheses.items()
        if wider.restored and isinstance(each.judgement.test, Result)
    ]


def on_effects(findings: Findings) -> Verdicts:
    wider = findings.without_exclusions
    effects = tested_effects(findings).items() if wider.restored else ()
    return [(contrast(id), each.judgement, wider.replication[id].judgement) for id, each in effects]


def outcome(findings: Findings, verdicts: Verdicts) -> str:
    if not verdicts:
        return ""
    changed = sum(before.verdict != after.verdict for _, before, after in verdicts)
    restored = counted(sum(findings.without_exclusions.restored.values()), "excluded participant")
    effect = counted(changed, "verdict") if changed else "no verdict"
    return f"Putting back {restored} changed {effect}{see('sensitivity')}."
