"""The items, from hardest to easiest."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.text import italic
from analysis.stats.result import Estimate


def supplement(findings: Findings) -> Blocks:
    items = findings.items
    yield Heading("Items")
    if items.empty:
        yield Paragraph("The data do not name the cues, so the items cannot be compared.")
        return
    hardest, easiest = items.iloc[0], items.iloc[-1]
    same = findings.dataset.weak_is_better
    share = "Accuracy" if same else "The share of choices of the weak associate"
    yield Paragraph(
        f"{share} ranged from {apa.percent(hardest['chose_weak'])} for the cue {italic(hardest['cue'])} to "
        f"{apa.percent(easiest['chose_weak'])} for {italic(easiest['cue'])} ({ref('items')}). Items whose "
        "intervals overlap widely may owe their order to chance."
        if hardest["chose_weak"] < easiest["chose_weak"]
        else f"{share} was {apa.percent(hardest['chose_weak'])} for every cue ({ref('items')})."
    )
    intents = _strong_intents(findings)
    yield Table(
        "items",
        "Items From Hardest to Easiest" if same else "Items by How Often the Weak Associate Was Chosen",
        [
            "Cue",
            "Strong associate",
            "Weak associate",
            italic("n"),
            ("Correct" if same else "Chose weak") + "\n[95% CI]",
            "Median time (ms)",
        ]
        + ["Intent was strong\n[95% CI]"] * bool(intents),
        [
            [
                item.cue,
                item.strong or apa.MISSING,
                item.weak or apa.MISSING,
                f"{item.n:,}",
                apa.share_cell(Estimate("chose_weak", item.chose_weak, item.low, item.high)),
                apa.number(item.median_rt, 0),
            ]
            + [intents.get(item.cue, apa.MISSING)] * bool(intents)
            for item in items.itertuples()
        ],
        "Over all analysed participants, with Wilson intervals. The associates are read from the choices, so "
        "one that nobody chose is missing."
        + " The last column counts only trials with a reported intent."
        * bool(intents),
        text_columns=3,
    )


def _strong_intents(findings: Findings) -> dict[str, str]:
    items = findings.intent.items.itertuples() if findings.intent else ()
    return {
        item.cue: apa.share_cell(Estimate("strong_intent", item.strong_intent, item.low, item.high))
        for item in items
    }
