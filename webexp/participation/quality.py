"""Signs of careless or automated work. They inform the experimenter, and never exclude or withhold pay."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from webexp.storage.ledger import Kind
from webexp.storage.schema import chosen, ledger, participants

# Too quick to read a cue, press Reveal, read two words and choose.
FAST_MS = 500
# Far more than two honest clocks drift apart during a quiz.
CLOCK_SLACK_MS = 2000
# A phone's keyboard can put in a whole word at one stroke.
LETTERS_PER_KEY = 10

_p, _later = participants.c, participants.alias()
_WENT_ON = (
    select(ledger.c.participant)
    .join(_later, _later.c.id == ledger.c.participant)
    .where(ledger.c.kind.in_((Kind.WITHDRAWAL, Kind.ERASURE_REQUEST)), ledger.c.at < _later.c.seen_at)
)


@dataclass(frozen=True)
class Flag:
    name: str
    label: str
    meaning: str
    test: ColumnElement[bool]


FLAGS = (
    Flag(
        "flag_fast",
        "Implausibly fast",
        f"a fifth or more of the answers took under {FAST_MS} ms",
        (_p.fast_answers > 0) & (_p.fast_answers * 5 >= chosen),
    ),
    Flag(
        "flag_same_side",
        "Always the same side",
        "of at least 10 choices, 90% or more were on one side",
        (chosen >= 10) & (func.abs(2 * _p.first_side_answers - chosen) * 10 >= 8 * chosen),
    ),
    Flag("flag_tab_switch", "Switched tabs", "the page was hidden during a trial", _p.switched_tab),
    Flag("flag_pasted", "Pasted the strategy", "text was pasted into the strategy box", _p.pasted),
    Flag("flag_automated", "Automated browser", "the browser said that a program controls it", _p.automated),
    Flag(
        "flag_clock",
        "Impossible times",
        f"the browser claimed over {CLOCK_SLACK_MS} ms more, in all, than the server saw pass",
        _p.overclaimed_ms > CLOCK_SLACK_MS,
    ),
    Flag(
        "flag_untyped",
        "Strategy not typed",
        f"the strategy was not pasted, yet had over {LETTERS_PER_KEY} characters to a key press, "
        "as if dictated or filled in by a program",
        _p.untyped,
    ),
    Flag(
        "flag_debriefed",
        "Went on after the debrief",
        "the run was stopped, which shows the debrief, and went on after that was undone",
        _p.id.in_(_WENT_ON),
    ),
)


def was_typed(text: str, keystrokes: str | None) -> bool:
    """By the page's count of key presses. With no count, there is nothing to go by."""
    if not keystrokes or not keystrokes.isdecimal() or len(keystrokes) > 9:
        return True
    return len(text.strip()) <= LETTERS_PER_KEY * int(keystrokes)
