"""The procedure, from study.json. It claims only what that file says."""

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Heading, Paragraph, see
from analysis.report.text import listing, sentences, the_conditions
from analysis.report.wording.procedure import Procedure, one_of
from analysis.report.wording.rules import Rules


def paper(findings: Findings) -> Blocks:
    dataset = findings.dataset
    yield Heading("Procedure")
    if not _described(findings):
        imported = (dataset.study or {}).get("source") == "mturk"
        yield Paragraph(sentences("The data come from Mechanical Turk." * imported, _observed(findings)))
        return
    held = [name for name in findings.conditions if (dataset.randomised["condition"] == name).any()]
    procedure, designs = Procedure(dataset.designs, schedules=dataset.schedules), len(dataset.designs)
    yield Paragraph(
        sentences(
            "No person took part; this describes the study that was simulated." * dataset.simulated,
            *procedure.recruitment(),
        )
    )
    yield Paragraph(
        sentences(
            procedure.assignment(findings.conditions),
            *procedure.quiz(),
            f"These data cover only {the_conditions(held)}."
            if 0 < len(held) < len(findings.conditions)
            else "",
            f"Other settings differed between the study’s {designs} designs{see('designs')}." * (designs > 1),
        )
    )
    yield procedure.hints()


def supplement(findings: Findings) -> Blocks:
    if not _described(findings):
        yield Heading("Procedure")
        yield Paragraph(
            "The data folder does not describe the recruitment, pay, instructions or hints, so the paper "
            "makes no claim about them."
        )


def _described(findings: Findings) -> bool:
    return any(len(design) > 1 for design in findings.dataset.designs)


def _observed(findings: Findings) -> str:
    if findings.people.empty:
        return ""
    lengths = sorted(set(findings.people["trials"]))
    trials = f"{listing(map(str, lengths), 'or')} trial{'s' * (lengths != [1])}"
    return sentences(
        f"Each analysed participant answered {trials} in {one_of(findings.present)}.",
        *Rules(findings.dataset.schedules).layout(),
    )
