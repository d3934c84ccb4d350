"""Reported intent: who gave it, whether it was the strong associate, and the scores that it implies."""

from functools import partial

from analysis.findings.analyse import Findings
from analysis.findings.intent.measures import SCORES, Intent, mean_over_people
from analysis.report import apa
from analysis.report.blocks import Blocks, Figure, Heading, Paragraph, Table, ref, see
from analysis.report.figures.intent import scores
from analysis.report.figures.over_trials import block_size
from analysis.report.text import brief_listing, counted, italic, sentences, title
from analysis.report.wording import marks
from analysis.report.wording.answers.reactive import ambiguity
from analysis.report.wording.claims import by_direction, claim, differs, trend
from analysis.report.wording.intent import STRATEGIC, asked_unlike, marked, where_asked
from analysis.report.wording.tables import family_rows, results_table
from analysis.stats.result import direction
from stimuli.plan.ids import TestId

NAMED_ITEMS = 8
REGRETS = {1: "above zero", -1: "below zero", 0: "not significantly different from zero"}


def paper(findings: Findings) -> Blocks:
    if not (intent := findings.intent):
        return
    yield Heading("Reported intent" if intent.reporting else "Switching from the mark")
    yield Paragraph(
        sentences(
            _coverage(findings, intent),
            f"Participants chose against their {marked(intent)} on "
            f"{apa.share(intent.estimate('countered'), ' of them')}.",
            STRATEGIC * intent.by_mark,
            _reports(findings, intent) if intent.reporting else _switching(findings, intent),
        )
    )


def _switching(findings: Findings, intent: Intent) -> str:
    if intent.switching_is_accuracy:
        return "A switch was the correct choice on them, so its course is that of accuracy."
    return trend(findings, "countering_trend", "switching")


def supplement(findings: Findings) -> Blocks:
    if not (findings.trials["intent"].notna() & findings.trials["answered"]).any():
        return
    yield Heading("Reported intent")
    if not (intent := findings.intent):
        yield Paragraph(
            "The data hold intents but not the words that were chosen, so they are not analysed. "
            f"That needs the {italic('choice')} column of the export."
        )
    elif intent.reporting:
        by_condition = differs(findings, "strong_intent_by_condition")
        yield Paragraph(
            sentences(
                _early(findings, intent), by_condition, by_condition and asked_unlike(intent), _items(intent)
            )
        )
        yield _means(intent)
        yield from _scores(findings, intent)


def _coverage(findings: Findings, intent: Intent) -> str:
    trials = findings.trials
    asked = trials["intent"].notna().groupby([trials["condition"], trials["block"]]).transform("any")
    missing = asked.sum() - len(intent.trials)
    return (
        f"Intent was {'marked' if intent.by_mark else 'reported'} on {counted(len(intent.trials), 'trial')} "
        f"by {counted(len(intent.people), 'participant')}{where_asked(findings, intent)}{see('intent')}"
        + f", not counting {missing:,} without an intent or a choice" * bool(missing)
        + "."
    )


def _reports(findings: Findings, intent: Intent) -> str:
    id = TestId("strong_intent")
    test = findings.results.get(id)
    subject = "Where the word decided the reward, the intent" if intent.by_mark else "The intent"
    return sentences(
        f"{subject} was the strong associate on {apa.share(intent.estimate('strong_intent'), ' of trials')}.",
        claim(
            id,
            test,
            "strong intents were more than half, as the materials require"
            if direction(test) > 0
            else "strong intents were fewer than half, although the materials require more",
            "strong intents did not differ significantly from half, although the materials require more",
        ),
        trend(findings, "intent_drift", "the share of strong intents"),
        ambiguity(findings),
    )


def _early(findings: Findings, intent: Intent) -> str:
    size, reports = block_size(findings), intent.reports
    early = reports[reports["trial"] <= size].groupby("participant")["strong_intent"].mean()
    if early.empty:
        return ""
    return (
        f"In the first {counted(size, 'trial')}, before much feedback, the share of strong intents was "
        f"{apa.share(mean_over_people(early))}."
    )


def _items(intent: Intent) -> str:
    items = intent.items
    if items.empty:
        return ""
    failed = [italic(cue) for cue in items.loc[items["strong_intent"] <= 0.5, "cue"]]
    return sentences(
        f"By item, the share of strong intents ran from {apa.percent(items['strong_intent'].min())} to "
        f"{apa.percent(items['strong_intent'].max())}, and its interval lay wholly above half for "
        f"{(items['low'] > 0.5).sum() or 'none'} of {counted(len(items), 'item')} ({ref('items')}).",
        f"The share was half or less for {brief_listing(failed, NAMED_ITEMS)}." if failed else "",
    )


def _means(intent: Intent) -> Table:
    people = intent.people.dropna(subset="strong_intent")

    def row(name: str | None) -> list[str]:
        n = len(people) if name is None else (people["condition"] == name).sum()
        return [
            "All" if name is None else title(name),
            f"{n:,}",
            *(apa.share_cell(intent.estimate(each, name), "\n") for each in ("strong_intent", "countered")),
            *(apa.interval(intent.estimate(each, name), 1, "\n") for each in (*SCORES, "intent_regret")),
        ]

    trials = intent.reports.groupby("participant").size()
    length = f"{trials.min()}" if trials.nunique() == 1 else f"{trials.min()} to {trials.max()}"
    return Table(
        "intent",
        "Reported Intent and the Scores That It Implies",
        [
            "Condition",
            italic("n"),
            "Intent was\nstrong",
            "Countered",
            "Always\nfollowing",
            "As scored",
            "Always\ncountering",
            "Intent-specific\nregret",
        ],
        [row(name) for name in (*intent.reporting, *[None] * (len(intent.reporting) > 1))],
        "Means over participants, with 95% confidence intervals. Scores are correct answers on the trials "
        f"with a reported intent ({length} a person)."
        + " Trials on which the mark decided the reward count only toward countering."
        * intent.by_mark,
    )


def _scores(findings: Findings, intent: Intent) -> Blocks:
    follow, scored, counter = (apa.number(intent.estimate(score).value, 1) for score in SCORES)
    regret = by_direction(findings, "intent_regret", REGRETS)
    beat = (intent.people["intent_regret"] < 0).sum()
    rules = set(intent.reports["better"])
    policy = (
        "always countering"
        if "strong" not in rules
        else "always following"
        if len(rules) == 1
        else "following where the strong associate was better and countering elsewhere,"
    )
    yield Heading("Scores under each policy")
    yield Paragraph(
        sentences(
            "Which word is correct does not depend on what people do, so each participant’s score under "
            "another policy is exact, given the "
            f"intents that they reported ({ref('intent_scores')}).",
            f"Always following their intent would have given a mean of {follow} correct answers and always "
            f"countering it {counter}, beside the {scored} that they scored.",
            f"Intent-specific regret, the score from {policy} minus the actual score, averaged "
            f"{apa.interval(intent.estimate('intent_regret'), 1, ', 95% CI ')}"
            + (f", and was {regret} ({ref('intent_regret')})." if regret else "."),
            f"It was negative for {counted(beat, 'participant')}, which takes marking the weak associate "
            f"and {'then choosing the better word' if 'strong' in rules else 'keeping it'}."
            if beat
            else "",
            f"Reported intent drifted toward the weak associate ({ref('drift')}). If only the reports "
            "changed, the true impulses would give more to that policy, and a larger regret."
            if -1 in map(direction, findings.family("intent_drift").values())
            else "",
            "That was not the better policy on these reports, so this regret understates what was lost."
            if intent.estimate("strong_intent").value < 0.5
            else "",
        )
    )
    yield Figure(
        "intent_scores",
        "Scores From Always Following and Always Countering Reported Intent",
        partial(scores, findings, intent),
        marks.dots(intent.people.dropna(subset="strong_intent")["condition"].value_counts()),
    )
    yield results_table(
        "intent_regret",
        "Intent-Specific Regret Against Zero",
        family_rows(findings, "intent_regret"),
        "Regret is in correct answers forgone.",
        first="Condition",
        estimate="Regret",
    )
