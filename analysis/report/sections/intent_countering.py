"""How often people chose against their reported intent, and how long that took."""

from functools import partial

from analysis.findings.analyse import Findings
from analysis.findings.intent.measures import Intent
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, see
from analysis.report.figures.intent import over_trials
from analysis.report.text import capital, from_tests, label, listing, sentences
from analysis.report.wording import marks
from analysis.report.wording.claims import differs, pairwise, trend
from analysis.report.wording.intent import asked_unlike, marked
from analysis.report.wording.names import SPANS
from analysis.report.wording.tables import family_rows, results_table, row, under
from analysis.stats.learning import STEP
from analysis.stats.result import Result
from stimuli.plan.ids import TestId

# By whether the mark decided a reward: to switch claims less than to counter.
WORDS = {False: ("countering", "countered", "followed"), True: ("switching", "switch", "stay")}


def supplement(findings: Findings) -> Blocks:
    if not (intent := findings.intent):
        return
    costs = findings.family("countering_cost")
    act, did, kept = WORDS[intent.by_mark]
    pairs = pairwise(findings, "countered", act, ("more frequent", "less frequent"))
    yield Heading(f"Choosing against the {'mark' if intent.by_mark else 'intent'}")
    yield Paragraph(
        sentences(
            f"Participants chose against their {marked(intent)}{see('intent_over_trials', 'countering')} on "
            f"{apa.share(intent.estimate('countered'), ' of trials')}.",
            _by_block(findings, intent),
            differs(findings, "countered_by_condition", f"the rate of {act}"),
            pairs,
            pairs and asked_unlike(intent),
            course := trend(findings, "countering_trend", act),
            "This linear model describes the same answers as the logistic one of accuracy, and the two can "
            "disagree." * bool(course and intent.switching_is_accuracy),
            "One trend over several rules can hide a change at a boundary." * intent.rule_changes,
        )
    )
    if costs:
        yield Paragraph(
            sentences(
                *(_cost(id, result, did) for id, result in costs.items()),
                f"These times compare each participant’s {did} and {kept} trials. People chose which was "
                "which, and moving to the other word takes time of its own, so a difference is not purely "
                "one of thought.",
            )
        )
    yield Figure(
        "intent_over_trials",
        f"{capital(act)}{' and Reported Intent' * bool(intent.reporting)} Over the Trials",
        partial(over_trials, findings, intent),
        f"{marks.points(intent.people['condition'].value_counts())} The means are not adjusted for the "
        "participants and items behind each point.",
    )
    yield results_table(
        "countering",
        f"{capital(act)} and Its Cost in Time",
        under("Share of trials", family_rows(findings, "countered", 3))
        + under(f"Percentage points per {STEP} trials", family_rows(findings, "countering_trend"))
        + under(
            f"{capital(did)} − {kept} trials (ms)",
            [cells for id in costs for cells in row(findings, id, 0, capital(SPANS[id.groups[0]]))],
        ),
        "Each part is one Holm family."
        + " Late and interrupted trials are left out of the times." * bool(costs),
        first="Measure",
        estimate="Estimate",
    )


def _by_block(findings: Findings, intent: Intent) -> str:
    blocks = dict(list(intent.trials.groupby("block")))
    shares = [
        f"{apa.percent(blocks[name].groupby('participant')['countered'].mean().mean())} ({label(name)})"
        for name in findings.dataset.blocks
        if name in blocks
    ]
    return f"By block, that was {listing(shares)}." if len(shares) > 1 else ""


def _cost(id: TestId, result: Result, did: str) -> str:
    assert result.estimate
    change = "longer" if result.statistic > 0 else "shorter"
    finding = change if result.significant else "not significantly different"
    return (
        f"The time {SPANS[id.groups[0]]} was {finding} on {did} trials (a difference of "
        f"{apa.interval(result.estimate, 0, ' ms, 95% CI ')}), {apa.test(result)}{from_tests(id)}."
    )
