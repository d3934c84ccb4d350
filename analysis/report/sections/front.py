"""The title, and what a reader must know before any result."""

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Bullets, Heading, Notice, Paragraph, see
from analysis.report.references import FORNEY
from analysis.report.text import bold, brief_listing, counted, sentences, unmarked
from analysis.report.wording import by_block, verdicts
from analysis.report.wording.accounts import on_accounts
from analysis.report.wording.answers.isolable import headline, isolable
from analysis.report.wording.answers.reactive import reactive
from analysis.report.wording.answers.unprompted import unprompted
from analysis.report.wording.caveats import ON_CODES, describe, told
from analysis.report.wording.changes import changed_settings, covered, how_to_analyse, later_plan
from analysis.report.wording.rules import terms

NAMED_CHANGES = 6
QUESTIONS = {
    "1. Can people isolate their intent?": isolable,
    "2. Is intent reactive, unchanged by experience?": reactive,
    "3. Do people learn to counter their intent unprompted?": unprompted,
}


def opening(findings: Findings, kind: str) -> Blocks:
    dataset = findings.dataset
    title = (dataset.study or {}).get("title") or "Intent study"
    yield Heading(f"{title}: {'simulated ' if dataset.simulated else ''}{kind}", level=0)
    if dataset.simulated:
        yield Notice(
            f"{bold('Simulated data.')} A program gave these answers. They show what the analysis will look "
            "like, and are no evidence about people."
        )


def notices(findings: Findings) -> Blocks:
    dataset = findings.dataset
    if whom := covered(dataset):
        cure = "" if dataset.asked_for else how_to_analyse(dataset)
        yield Notice(sentences(bold("Part of the study only."), whom, cure))
    if unused := later_plan(dataset):
        yield Notice(sentences(bold("The latest plan is not used."), unused))
    if len(dataset.designs) > 1:
        yield _pooling(findings)
    if findings.people.empty:
        yield Notice(f"{bold('Nobody can be analysed.')} The data hold no participant without an exclusion.")


def sample(findings: Findings) -> Blocks:
    if findings.present:
        yield Paragraph(sentences(_sample(findings), terms(findings.dataset)))


def caveats(findings: Findings) -> Blocks:
    yield Heading("Read with care")
    yield Bullets([describe(findings, caveat) for caveat in findings.caveats])


def questions(findings: Findings) -> Blocks:
    if not (findings.present and findings.questions):
        return
    for question, answer in QUESTIONS.items():
        verdict, *reasons = answer(findings)
        yield Heading(question)
        yield Paragraph(sentences(bold(verdict), *reasons))


def paper(findings: Findings) -> Blocks:
    yield Heading("Summary", level=1)
    if findings.people.empty:
        yield Paragraph("Nobody could be analysed.")
        return
    planned = [
        verdicts.on_hypothesis(findings, judged, sized=True) for judged in findings.hypotheses.values()
    ]
    effects = verdicts.tested_effects(findings).items()
    sized = {judged.id for judged in findings.hypotheses.values()}
    published = [
        verdicts.on_effect(findings, id, each, sized=id not in sized)
        for id, each in effects
        if each.originally_significant
    ]
    others = sentences(*published) or (headline if findings.questions else by_block.headline)(findings)
    if planned and others and findings.questions:
        others = f"In exploratory analyses, {others[0].lower()}{others[1:]}"
    if planned and findings.blocks:
        others = ""  # the means of every block and condition stand in a table
    fitting = sentences(*(on_accounts(findings, each) for each in findings.accounts.values()))
    if planned and fitting:
        fitting = f"In an exploratory comparison, {fitting[0].lower()}{fitting[1:]}"
    # The caveats follow in full, and so need not find their tests here.
    defined = terms(findings.dataset, with_rules=not findings.blocks)
    yield Paragraph(unmarked(sentences(_sample(findings), defined, *planned, others, fitting)))
    # With blocks, only the supplement reports the strategies.
    kept = (each for each in findings.caveats if not (findings.blocks and each.kind in ON_CODES))
    yield Paragraph(sentences(*(describe(findings, caveat) for caveat in kept)))


def _sample(findings: Findings) -> str:
    return (
        f"We analysed {counted(len(findings.people), 'participant')} in "
        f"{counted(len(findings.present), 'condition')} of "
        f"{'a variant of ' * (not findings.dataset.as_published)}the word quiz of {FORNEY}."
    )


def _pooling(findings: Findings) -> Notice:
    designs = findings.dataset.designs
    changed, unadjusted = changed_settings(designs), told(findings, "designs")
    return Notice(
        sentences(
            bold(f"This report pools {len(designs)} designs."),
            f"They differ in: {brief_listing(changed, NAMED_CHANGES)}{see('designs')}."
            if changed
            else f"The data do not say how they differ{see('designs')}.",
            unadjusted and bold(unadjusted),
        )
    )
