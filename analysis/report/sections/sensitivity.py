"""Whether the verdicts hold with the excluded participants put back."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Table
from analysis.report.text import label, listing
from analysis.report.wording.exclusions import rule
from analysis.report.wording.names import contrast
from analysis.report.wording.verdicts import D, as_cell
from analysis.stats.result import Result
from analysis.stats.verdicts import Judgement
from stimuli.plan.ids import TestId


def supplement(findings: Findings) -> Blocks:
    if not findings.rejudged:
        return
    restored = findings.without_exclusions.restored.items()
    plan, dataset = findings.plan, findings.dataset
    labels = [f"{rule(plan, dataset, reason) or label(reason)} ({count:,})" for reason, count in restored]
    yield Heading("The verdicts without exclusions", level=1)
    yield Table(
        "sensitivity",
        "Verdicts With and Without the Exclusions",
        [
            "Hypothesis or published effect",
            *(
                f"{when}\n{what}"
                for when in ("As analysed", "Put back")
                for what in (f"{D} [95% CI]", "verdict")
            ),
        ],
        [
            [
                each.hypothesis or contrast(each.id),
                *_cells(findings, each.id, each.before),
                *_cells(findings, each.id, each.after),
            ]
            for each in findings.rejudged
        ],
        f"Put back: {listing(labels)}. Nobody is put back who did not finish, withdrew, returned the study, "
        "refused consent or was under age.",
    )


def _cells(findings: Findings, id: TestId, judgement: Judgement) -> list[str]:
    d = judgement.test.effect if isinstance(judgement.test, Result) else None
    return [apa.interval(d) if d else apa.MISSING, as_cell(findings, id, judgement)]
