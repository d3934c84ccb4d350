"""Where intent was marked, and what a mark can be taken for."""

from analysis.findings.analyse import Findings
from analysis.findings.intent.measures import Intent
from analysis.report.text import label, listing, the_conditions

STRATEGIC = (
    "Where the mark decides the reward, someone can mark one word in order to choose the other. So those "
    "trials show whether people learn to switch, and not whether they counter an impulse."
)
ASKED_UNLIKE = (
    "The conditions differ in whether intent is marked, so asking is confounded with condition. A verdict "
    "that this bears on will be called doubtful."
)


def marked(intent: Intent) -> str:
    """Completes "chose against their ..."."""
    return "mark" if intent.by_mark else "reported intent"


def where_asked(findings: Findings, intent: Intent) -> str:
    """Such as " in the test block of the a condition". Empty if everyone was asked throughout."""
    blocks = findings.dataset.blocks
    asked = intent.trials.groupby("condition")["block"].unique()
    groups: dict[tuple[str, ...], list[str]] = {}
    for name in intent.conditions:
        own = tuple(block for block in blocks if block in asked[name])
        groups.setdefault(own if len(blocks) > 1 and len(own) < len(blocks) else (), []).append(name)
    places = []
    for own, names in groups.items():
        parts = [f"the {listing(map(label, own))} block{'s' * (len(own) > 1)}"] if own else []
        places.append(" of ".join(parts + [the_conditions(names)] * (names != findings.conditions)))
    return f" in {' and in '.join(places)}" if all(places) else ""


def asked_unlike(intent: Intent) -> str:
    """A caution for whatever compares the conditions' intents."""
    blocks = intent.trials.groupby("condition")["block"].agg(frozenset)
    return "The conditions marked their intent in different blocks, which may explain any difference." * (
        blocks.nunique() > 1
    )
