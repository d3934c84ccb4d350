"""How accuracy went with the scores that the plan names."""

from analysis.dataset.questions import declared
from analysis.findings.analyse import Findings
from analysis.findings.moderators import INTERACTION, SLOPE, slopes_by_condition
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph
from analysis.report.text import capital, from_tests, italic, label, listing, sentences
from analysis.report.wording.claims import claim, compared
from analysis.report.wording.scores import caution, defined
from analysis.stats.result import Result, direction
from stimuli.plan.ids import TestId

SLOPES = {1: "rose with", -1: "fell with", 0: "was not significantly related to"}


def paper(findings: Findings) -> Blocks:
    names = findings.plan.moderators if findings.plan else []
    asked = [declared(findings.dataset.study)[name] for name in names]
    tested = [each for each in asked if TestId(SLOPE, each.name) in findings.results]
    yield Heading("Moderators")
    if tested:
        predictor = _named(tested[0].name) if len(tested) == 1 else "each moderator in turn"
        yield Paragraph(
            sentences(
                *(defined(each) for each in tested if each.kind != "score"),
                f"Each participant’s accuracy over the whole quiz was regressed on {predictor}"
                f"{' and condition' * (len(findings.present) > 1)}, with standard errors that allow unequal "
                "variances (HC3).",
                caution(tested, findings.dataset),
            )
        )
    for name in names:
        yield Paragraph(sentences(_slope(findings, name), _interaction(findings, name)))


def _slope(findings: Findings, name: str) -> str:
    id = TestId(SLOPE, name)
    result = findings.tests[id]
    if not (isinstance(result, Result) and result.estimate):
        return f"The relation of accuracy to {_named(name)} could not be tested, because {result}."
    unit = "unit" if declared(findings.dataset.study)[name].kind == "number" else "point"
    size = apa.interval(result.estimate, 2, f" percentage points per {unit}, 95% CI ")
    within = "within conditions, " * (len(findings.present) > 1)
    finding = capital(f"{within}accuracy {SLOPES[direction(result)]} {_named(name)}")
    return f"{finding} ({size}), {apa.test(result)}{from_tests(id)}."


def _interaction(findings: Findings, name: str) -> str:
    id = TestId(INTERACTION, name)
    if not (result := findings.results.get(id)):
        return ""
    where = compared(findings, result)
    slopes = [
        f"{apa.interval(each.estimate)} ({label(condition)})"
        for condition, each in slopes_by_condition(findings, name).items()
        if isinstance(each, Result) and each.estimate
    ]
    return sentences(
        claim(
            id,
            result,
            f"that slope differed between {where}",
            f"that slope did not differ significantly between {where}",
        ),
        f"The slopes, with 95% intervals, were {listing(slopes)}." if slopes else "",
    )


def _named(name: str) -> str:
    return italic(label(name))
