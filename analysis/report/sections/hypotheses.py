"""The planned tests, and where the study departed from its plan."""

from analysis.findings.analyse import Findings
from analysis.findings.plan.hypotheses import Judged
from analysis.report import apa
from analysis.report.blocks import Blocks, Bullets, Heading, Paragraph, Table, see
from analysis.report.text import bold, from_tests, sentences
from analysis.report.wording import plan as words
from analysis.report.wording import sensitivity
from analysis.report.wording.caveats import told
from analysis.report.wording.changes import resaved
from analysis.report.wording.exclusions import after_manipulation, exclusion_rules, uneven_reach
from analysis.report.wording.verdicts import D, as_cell, bound, deciding_p, on_hypothesis, p_name
from analysis.stats.result import Result

ON_DATES = ("plan_undated", "plan_differs", "plan_late", "plan_changed")
# With more hypotheses than this, their statistics stand in a table.
FEW = 2


def overview(findings: Findings) -> Blocks:
    if not (plan := findings.plan):
        return
    yield Heading(f"{_kind(findings)} hypotheses")
    for judged in findings.hypotheses.values():
        yield Paragraph(sentences(bold(on_hypothesis(findings, judged)), _evidence(judged, plan.alpha)))
    yield Paragraph(
        sentences(
            told(findings, "late_plan"), "All other results are exploratory." * bool(findings.hypotheses)
        )
    )
    yield Heading("Deviations from the plan")
    yield Bullets([words.deviation(plan, each) for each in findings.deviations])


def method(findings: Findings) -> Blocks:
    if not (plan := findings.plan):
        yield Paragraph(
            "No analysis plan was stored with the data, so no test counts as planned."
            * bool(findings.results)
        )
        return
    rules, count = exclusion_rules(plan, findings.dataset), len(plan.hypotheses)
    tested = f"{count} hypotheses, adjusted for one another by Holm’s method" if count > 1 else "hypothesis"
    on_time = not any(each.kind in ON_DATES for each in findings.deviations)
    task = " in this task" * bool(findings.dataset.other_tasks)
    yield Heading("Analysis plan")
    yield Paragraph(
        sentences(
            f"The analysis plan was preregistered at {plan.registration}."
            if plan.registration
            else "The study has an analysis plan.",
            f"It was stored before the first participant{task} consented." * on_time,
            rules and f"It excludes anyone {rules}.",
            uneven_reach(plan, findings.dataset),
            after_manipulation(plan, findings.dataset),
            f"It sets {words.alpha(plan.alpha)} for its {tested}; all other tests are exploratory."
            if count
            else "It names no hypothesis, so all tests are exploratory.",
        )
    )
    departures = sentences(*(words.deviation(plan, each) for each in findings.deviations))
    none = sentences("The study’s record shows no deviation from the plan.", resaved(findings.dataset))
    yield Paragraph(departures or none)


def paper(findings: Findings) -> Blocks:
    if not (findings.plan and findings.hypotheses):
        return
    alpha, few = findings.plan.alpha, len(findings.hypotheses) <= FEW
    yield Heading(f"{_kind(findings)} results", level=1)
    holds = sensitivity.outcome(findings, [each for each in findings.rejudged if each.hypothesis])
    said = sentences(
        *(
            sentences(on_hypothesis(findings, judged), _evidence(judged, alpha) * few)
            for judged in findings.hypotheses.values()
        )
    )
    yield Paragraph(
        sentences(f"{said.removesuffix('.')}{see('hypotheses')}.", holds, told(findings, "late_plan"))
    )
    if few:
        return
    p = p_name(
        max((judged.judgement for judged in findings.hypotheses.values()), key=lambda each: each.family_size)
    )
    yield Table(
        "hypotheses",
        "Tests of the Hypotheses",
        ["Prediction", f"{D}\n[95% CI]", "Test", p, "Bound", f"Below bound\n{p}", "Verdict"],
        [row for judged in findings.hypotheses.values() for row in _row(findings, judged, alpha)],
        "A prediction with a direction is tested one-sided, and a reversal two-sided. The bound is the "
        f"smallest {D} of interest, and “below bound” tests whether the effect is smaller.",
    )


def _kind(findings: Findings) -> str:
    return "Preregistered" if findings.plan and findings.plan.registration else "Planned"


def _evidence(judged: Judged, alpha: float) -> str:
    judgement, result = judged.judgement, judged.judgement.test
    if not (isinstance(result, Result) and result.effect and judgement.p_smaller_holm is not None):
        return ""
    name, sides = p_name(judgement), "two-sided " * (judgement.verdict == "reversed")
    return sentences(
        f"A {words.test(judged.hypothesis, judged.id)} of the prediction that "
        f"{words.prediction(judged.hypothesis, judged.id)} gave {apa.statistic(result)}, {sides}"
        f"{apa.p_is(deciding_p(judgement), name, alpha)}, {apa.effect(result.effect)}"
        f"{from_tests(judged.id)}.",
        f"This was {'' if judgement.below_bound else 'not '}significantly below the smallest effect of "
        f"interest ({bound(judgement.bound)}), {apa.p_is(judgement.p_smaller_holm, name, alpha)}."
        * (judgement.below_bound or judgement.verdict == "undecided"),
    )


def _row(findings: Findings, judged: Judged, alpha: float) -> list[list[str]]:
    judgement, result = judged.judgement, judged.judgement.test
    if not (isinstance(result, Result) and result.effect and judgement.p_smaller_holm is not None):
        return []
    cells = [
        f"{judged.hypothesis.name}: {words.prediction(judged.hypothesis, judged.id)}{from_tests(judged.id)}",
        apa.interval(result.effect, between="\n"),
        apa.statistic(result),
        apa.p_value(deciding_p(judgement), alpha),
        apa.number(judgement.bound),
        apa.p_value(judgement.p_smaller_holm, alpha),
        as_cell(findings, judged.id, judgement),
    ]
    return [cells]
