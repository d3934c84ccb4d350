"""The strategies that people's choices show, beside those that they described."""

import pandas as pd

from analysis.dataset.codes import STRATEGIES
from analysis.findings.analyse import Findings
from analysis.findings.intent.behaviour import BEHAVIOURS, MIN_TRIALS, comparable
from analysis.findings.measures import counts
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.text import counted, italic, listing, sentences, title
from analysis.report.wording.claims import claim
from analysis.stats.intervals import proportion
from stimuli.plan.ids import TestId

DID = {
    "counter_intent": "mostly countered their reported intent",
    "weak_word": "mostly chose the weak associate without mostly countering",
    "intent": "mostly followed their reported intent",
    "unclear": "showed no clear pattern",
}
# A mark that decides the reward need not be an impulse.
DID_BY_MARK = DID | {
    "counter_intent": "mostly switched from their mark",
    "weak_word": "mostly chose the weak associate without mostly switching",
    "intent": "mostly stayed with their mark",
}
HEADS = ("Countered", "Weak word", "Followed", "No clear pattern")
HEADS_BY_MARK = ("Switched", "Weak word", "Stayed", "No clear pattern")


def supplement(findings: Findings) -> Blocks:
    if not (intent := findings.intent):
        return
    people = intent.people.dropna(subset="behaviour").join(findings.people["strategy"])
    later = "the later half of their trials" + " with an intent" * (len(intent.trials) < len(findings.trials))
    later += " under the last rule" * intent.rule_changes
    yield Heading("Strategies shown by behaviour")
    if people.empty:
        yield Paragraph(f"Nobody has {MIN_TRIALS} intents in {later}, so behaviour cannot be classified.")
        return
    found = people["behaviour"].value_counts()
    short = len(intent.people) - len(people)
    shares = [
        f"{found[name]:,} {did} ({apa.percent(share.value)}, {apa.percent_interval(share)})"
        for name, did in (DID_BY_MARK if intent.by_mark else DID).items()
        if name in found and (share := proportion(found[name], len(people)))
    ]
    yield Paragraph(
        sentences(
            f"In {later}, of {counted(len(people), 'participant')}, "
            f"{listing(shares)}; see {ref('behaviour')}.",
            f"That leaves out {counted(short, 'participant')} with too few intents." if short else "",
            "Behaviour cannot tell guessing from another rule that ignores intent, and a mild preference "
            "also shows no clear pattern.",
        )
    )
    rows = []
    for by, levels, heading in (
        ("condition", intent.conditions, "Condition"),
        ("strategy", STRATEGIES, "Written strategy"),
    ):
        table = counts(people[by], people["behaviour"], levels, BEHAVIOURS)
        if table.any(axis=None):
            rows.append([italic(heading)])
            rows += [[title(name), *(f"{n:,}" for n in (*row, row.sum()))] for name, row in table.iterrows()]
    if people["strategy"].notna().any() and not intent.by_mark:
        yield Paragraph(_agreement(findings, comparable(people["behaviour"], people["strategy"])))
    yield Table(
        "behaviour",
        "Behaviour by Condition and by Written Strategy",
        ["Group", *(HEADS_BY_MARK if intent.by_mark else HEADS), "Total"],
        rows,
        "A participant gets the first class from the left that holds on significantly more than half of "
        "their later trials, by an exact binomial test. Weak word includes those who marked the weak "
        "associate and kept it.",
    )


def _agreement(findings: Findings, both: pd.DataFrame) -> str:
    id = TestId("behaviour_by_strategy")
    result = findings.results.get(id)
    kappa = result.estimate if result else None
    return sentences(
        "For comparison with what people wrote, choosing the weak word counts as counter-intent, as it does "
        f"in the written codes, and no clear pattern matches {italic('guessing')} and {italic('other')}.",
        f"The two agreed for {apa.percent((both['behaviour'] == both['written']).mean())} of "
        f"{counted(len(both), 'participant')}{f', Cohen’s {apa.effect(kappa)}' if kappa else ''}.",
        claim(
            id,
            result,
            "behaviour was related to the written strategy",
            "behaviour was not significantly related to the written strategy",
        ),
    )
