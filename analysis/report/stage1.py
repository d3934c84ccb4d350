"""The Stage 1 manuscript of a Registered Report: the Method to come, and a table of its hypotheses."""

from pathlib import Path

from analysis.dataset.blocks import PUBLISHED_REWARD, described_blocks
from analysis.dataset.dataset import Dataset
from analysis.dataset.questions import declared
from analysis.findings.plan.fit import planned_ids, refuse_the_untestable
from analysis.findings.plan.hypotheses import Power, planned_power
from analysis.findings.replication import PUBLISHED_PER_GROUP, published_conditions
from analysis.report import apa
from analysis.report.assembly import numbered, pruned, with_references
from analysis.report.blocks import Block, Blocks, Heading, Paragraph, Table, ref, see
from analysis.report.html import write_html
from analysis.report.references import FORNEY
from analysis.report.text import bold, capital, italic, label, link, listing, sentences
from analysis.report.word.document import write_word
from analysis.report.wording import plan as words
from analysis.report.wording import scores
from analysis.report.wording.accounts import ANNOUNCED
from analysis.report.wording.definitions import definitions
from analysis.report.wording.exclusions import after_manipulation, exclusion_rules
from analysis.report.wording.intent import ASKED_UNLIKE, STRATEGIC
from analysis.report.wording.procedure import Procedure
from analysis.report.wording.verdicts import bound
from analysis.stats.power import d33
from stimuli.errors import InputError
from stimuli.plan.file import Hypothesis, Plan
from stimuli.plan.ids import TestId
from stimuli.support.output import staged_folder


def write_stage1(plan: Plan, dataset: Dataset, out: Path) -> None:
    """Write stage1.html and stage1.docx. Of `dataset` they use the latest design, and nobody's answers."""
    blocks = compose(plan, dataset)
    with staged_folder(out) as scratch:
        write_html(blocks, scratch, scratch / "stage1.html")
        write_word(blocks, scratch, scratch / "stage1.docx", simulated=False)


def compose(plan: Plan, dataset: Dataset) -> list[Block]:
    if not (dataset.study or {}).get("designs"):
        raise InputError(
            "The study's folder has no study.json that describes it. Make one with `webexp rehearse`."
        )
    if not (plan.hypotheses and plan.per_group):
        raise InputError(
            f"{plan.source} needs per_group and at least one [[hypotheses]] for a Stage 1 document. Add them."
        )
    refuse_the_untestable(plan, dataset)
    (blocks,) = numbered([("", pruned(_blocks(plan, dataset)))])
    return with_references(blocks)


def _blocks(plan: Plan, dataset: Dataset) -> Blocks:
    assert dataset.study and plan.per_group
    design = dataset.study["designs"][-1]
    conditions = [each["name"] for each in design.get("conditions", [])] or dataset.conditions
    blocks = [block for name in conditions for block in described_blocks(design, name)]
    procedure, ids, powers = Procedure([design], future=True), planned_ids(plan, dataset), planned_power(plan)
    yield Heading(f"{dataset.study.get('title') or 'Intent study'}: Stage 1 Registered Report", level=0)
    yield Heading("Method", level=1)
    yield Paragraph(
        sentences(
            f"We will use the word quiz of {FORNEY}, in which the likely first impulse, or intent, is always "
            "wrong."
            if all(block.reward == PUBLISHED_REWARD for block in blocks)
            else f"We will use the word quiz of {FORNEY}, with other rewards.",
            f"{ref('hypotheses')} sets out each hypothesis, its test, and what each outcome would mean.",
            f"The settings are those of design {design['id']}.",
            plan.registration and f"The plan is registered at {plan.registration}.",
        )
    )
    yield Heading("Participants")
    yield Paragraph(
        sentences(
            f"We will recruit until {plan.per_group:,} participants can be analysed"
            + f" in each condition, {plan.per_group * len(conditions):,} in all" * (len(conditions) > 1)
            + ".",
            "If the exclusions below leave fewer, we will recruit more, and report that this followed an "
            "export of the data." * bool(exclusion_rules(plan, dataset)),
            *procedure.recruitment(),
        )
    )
    yield Heading("Procedure")
    yield Paragraph(sentences(procedure.assignment(conditions), *procedure.quiz()))
    yield procedure.hints()
    yield Paragraph(scores.asking(dataset, see("questions"), future=True))
    yield scores.question_table(design)
    yield Heading("Exclusions")
    yield Paragraph(_exclusions(plan, dataset))
    compared = len(set(published_conditions(dataset)) & set(conditions)) > 1
    asking = {tuple(each.measure_intent for each in described_blocks(design, name)) for name in conditions}
    yield Heading("Analysis")
    yield Paragraph(
        sentences(
            *definitions({id.family for id in ids.values()} | ({"regret"} if compared else set()), blocks),
            STRATEGIC * any(block.by_mark for block in blocks),
            _tests(plan),
            ASKED_UNLIKE * (len(asking) > 1),
        )
    )
    yield Paragraph(_further(dataset, conditions, compared))
    yield Paragraph(ANNOUNCED * any(block.measure_intent and not block.by_mark for block in blocks))
    yield Paragraph(_moderators(plan, dataset, conditions))
    yield Heading("Design table", level=1)
    yield Table(
        "hypotheses",
        "Questions, Hypotheses, Power, Tests and Interpretations",
        ["Question", "Hypothesis", "Sample size and power", "Test", "What each outcome would mean"],
        [_row(plan, each, ids[each.name], powers[each.name]) for each in plan.hypotheses],
        "Power comes from the noncentral "
        + apa.STATISTICS["t"]
        + " distribution"
        + f", at Holm’s strictest level ({words.alpha(plan.alpha / len(plan.hypotheses))})"
        * (len(plan.hypotheses) > 1)
        + ".",
        text_columns=5,
    )


def _exclusions(plan: Plan, dataset: Dataset) -> str:
    rules = exclusion_rules(plan, dataset)
    return sentences(
        "We will leave out anyone who does not finish, withdraws or is not eligible.",
        f"We will also exclude anyone {rules}." if rules else "No quality flag will exclude anyone.",
        after_manipulation(plan, dataset),
        "Any other exclusion will be reported as a deviation. We will show whether the verdicts hold with "
        "the excluded put back, except those who did not finish, withdrew, returned the study, refused "
        "consent or were under age.",
    )


def _tests(plan: Plan) -> str:
    return (
        f"Each hypothesis will get three tests at {words.alpha(plan.alpha)}, on one value per participant: "
        "of the predicted effect, of the opposite effect (two-sided), and of whether the effect is below "
        f"the smallest that would matter, by the noncentral {apa.STATISTICS['t']}."
        + " Each of the three will be adjusted over the hypotheses by Holm’s method."
        * (len(plan.hypotheses) > 1)
    )


def _further(dataset: Dataset, conditions: list[str], compared: bool) -> str:
    return sentences(
        "All other analyses will be labelled exploratory.",
        f"They will include a comparison with the published effects on regret, by the small-telescopes test "
        f"({link('Simonsohn, 2015')}) against {bound(d33(PUBLISHED_PER_GROUP))} and a JZS Bayes factor "
        f"({link('Rouder et al., 2009')})." * compared,
        "A logistic mixed model with crossed random effects of participants and cues will show whether a "
        f"difference between conditions holds over items{', in each block' * (len(dataset.blocks) > 1)}; a "
        "singular fit or a failure will be reported." * (len(conditions) > 1),
    )


def _moderators(plan: Plan, dataset: Dataset, conditions: list[str]) -> str:
    if not (asked := [declared(dataset.study)[name] for name in plan.moderators]):
        return ""
    return sentences(
        f"We will also explore how accuracy goes with {listing(italic(label(each.name)) for each in asked)}"
        + ", and whether that differs between conditions" * (len(conditions) > 1)
        + ", by linear regression with standard errors that allow unequal variances (HC3).",
        *map(scores.defined, asked),
        scores.caution(asked, dataset),
    )


def _row(plan: Plan, hypothesis: Hypothesis, id: TestId, power: Power) -> list[str]:
    smallest, prediction = bound(hypothesis.smallest_d), words.prediction(hypothesis, id)
    outcomes = {
        "Found": "the test is significant as predicted. The hypothesis is supported.",
        "Reversed": "the opposite effect is significant. The hypothesis is contradicted.",
        "Absent": f"neither, and the effect is significantly below {smallest}: too small to matter.",
        "Undecided": "none of these. The data neither support nor rule out the hypothesis.",
    }
    if hypothesis.direction == "either":
        del outcomes["Reversed"]
    return [
        words.question(id),
        sentences(bold(f"{hypothesis.name}."), hypothesis.claim, f"Prediction: {prediction}."),
        f"{plan.per_group:,} participants{' in each condition' * (hypothesis.groups > 1)} give "
        f"{_power(power.to_find)} power to find {smallest}, and {_power(power.to_rule_out)} power to rule it "
        "out if there is no effect."
        + " That counts one condition, and the test pools all that mark their intent."
        * (not id.groups),
        f"{capital(words.test(hypothesis, id))}, {words.alpha(plan.alpha)}.",
        "\n".join(f"{bold(f'{verdict}:')} {meaning}" for verdict, meaning in outcomes.items()),
    ]


def _power(share: float) -> str:
    """Rounded down, so that it never promises more than there is."""
    return "over 99%" if share > 0.99 else f"at least {int(100 * share)}%"
