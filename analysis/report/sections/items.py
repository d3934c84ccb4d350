"""The items, from hardest to easiest."""

from analysis import apa
from analysis.findings import Findings
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.text import italic


def blocks(findings: Findings) -> Blocks:
    if findings.people.empty:
        return
    items = findings.items
    yield Heading("Items")
    if items.empty:
        yield Paragraph("The data do not name the cues, so the items cannot be compared.")
        return
    hardest, easiest = items.iloc[0], items.iloc[-1]
    yield Paragraph(
        f"Accuracy ranged from {apa.percent(hardest['accuracy'])} for the cue {italic(hardest['cue'])} to "
        f"{apa.percent(easiest['accuracy'])} for {italic(easiest['cue'])} ({ref('items')}). Items whose "
        "intervals overlap widely may owe their order to chance."
    )
    yield Table(
        "items",
        "Items From Hardest to Easiest",
        ["Cue", "Strong associate", "Weak associate", italic("n"), "Correct", "95% CI", "Median time (ms)"],
        [
            [
                item.cue,
                item.strong or apa.MISSING,
                item.weak or apa.MISSING,
                f"{item.n:,}",
                apa.percent(item.accuracy),
                f"[{apa.percent(item.low)}, {apa.percent(item.high)}]",
                apa.number(item.median_rt, 0),
            ]
            for item in items.itertuples()
        ],
        "All conditions together, with Wilson intervals. The associates are read from the wrong and the "
        "correct choices.",
        text_columns=3,
    )
