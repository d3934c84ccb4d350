"""Signs of careless or automated work. They inform the experimenter, and never exclude or withhold pay."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func

from webexp.storage.schema import answered, participants

# Too quick to read a cue, press Reveal, read two words and choose.
FAST_MS = 500

_p = participants.c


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
        (_p.fast_answers > 0) & (_p.fast_answers * 5 >= answered),
    ),
    Flag(
        "flag_same_side",
        "Always the same side",
        "of at least 10 answers, 90% or more were on one side",
        (answered >= 10) & (func.abs(2 * _p.first_side_answers - answered) * 10 >= 8 * answered),
    ),
    Flag("flag_tab_switch", "Switched tabs", "the page was hidden during a trial", _p.switched_tab),
    Flag("flag_pasted", "Pasted the strategy", "text was pasted into the strategy box", _p.pasted),
    Flag("flag_automated", "Automated browser", "the browser said that a program controls it", _p.automated),
)
