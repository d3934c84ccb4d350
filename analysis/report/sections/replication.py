"""Whether the dissertation's effects on regret came back."""

from functools import partial

from analysis.findings.analyse import Findings
from analysis.findings.replication import Replication
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, see
from analysis.report.figures.forest import forest
from analysis.report.text import bold, from_tests, link, sentences, subscript
from analysis.report.wording import sensitivity
from analysis.report.wording.names import contrast
from analysis.report.wording.procedure import languages
from analysis.report.wording.verdicts import D, as_cell, bound, deciding_p, on_effect, p_name, tested_effects
from analysis.stats.result import Result
from stimuli.plan.ids import TestId

BF10 = "BF" + subscript("10")


def overview(findings: Findings) -> Blocks:
    effects = tested_effects(findings)
    yield Heading("Replication")
    for id, effect in effects.items():
        assert effect.d
        yield Paragraph(
            f"{bold(on_effect(findings, id, effect))} Here {apa.effect(effect.d)}, against the published "
            f"{apa.number(effect.original.value)}; {BF10} {apa.bayes_factor(effect.bf10, '= ')}."
        )
    if untested := len(findings.replication) - len(effects):
        which = f"{untested} of the published comparisons" if effects else "any published effect"
        yield Paragraph(f"These data cannot test {which}.")


def paper(findings: Findings) -> Blocks:
    if not (effects := tested_effects(findings)):
        return
    judgement = next(iter(effects.values())).judgement
    yield Heading("Replication")
    spoken = languages(findings.dataset.designs)
    verdicts = sentences(*(on_effect(findings, id, effect) for id, effect in effects.items()))
    yield Paragraph(
        sentences(
            f"The instructions and hints were worded for this study{spoken and f', in {spoken}'}; the "
            "supplement lists the departures from the original."
            * any("texts" in design for design in findings.dataset.designs),
            f"The {len(effects)} published effects were tested two-sided, and adjusted for one another."
            if len(effects) > 1
            else "The published effect was tested two-sided.",
            f"An effect counts as absent if it is significantly below {bound(judgement.bound)}, which the "
            "original study had a one in three chance to detect (small telescopes; "
            f"{link('Simonsohn, 2015')}).",
            f"{verdicts.removesuffix('.')}{see('replication', 'forest')}.",
            sensitivity.outcome(findings, [each for each in findings.rejudged if not each.hypothesis]),
        )
    )
    yield Table(
        "replication",
        "Published and Present Effects on Regret",
        [
            "Comparison",
            f"Published {D}\n[95% CI]",
            f"Present {D}\n[95% CI]",
            "Test",
            p_name(judgement),
            f"Below bound\n{p_name(judgement)}",
            BF10,
            "Verdict",
        ],
        [_row(findings, id, effect) for id, effect in effects.items()],
        f"“Below bound” tests whether the effect is smaller than {bound(judgement.bound)}. "
        f"{BF10} is the two-sided JZS Bayes factor for an effect, with scale √2/2 "
        f"({link('Rouder et al., 2009')}).",
    )
    yield Figure(
        "forest",
        "Published and Present Effects of the Hints",
        partial(forest, effects, findings.dataset.simulated),
        "Lines are 95% confidence intervals.",
    )


def _row(findings: Findings, id: TestId, effect: Replication) -> list[str]:
    judgement = effect.judgement
    assert effect.d and isinstance(judgement.test, Result) and judgement.p_smaller_holm is not None
    return [
        contrast(id) + from_tests(id),
        apa.interval(effect.original, between="\n"),
        apa.interval(effect.d, between="\n"),
        apa.statistic(judgement.test),
        apa.p_value(deciding_p(judgement)),
        apa.p_value(judgement.p_smaller_holm),
        apa.bayes_factor(effect.bf10),
        as_cell(findings, id, judgement),
    ]
