"""Each participant's final code: what people decided, or else what the program suggests."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from analysis.dataset.study import Study
from analysis.strategies.scope import suggest_in_scope
from analysis.strategies.sheet.layout import read_layout
from analysis.strategies.sheet.reader import CODE_COLUMNS, disagreements, read_sheet
from analysis.strategies.sheet.uncounted import uncounted_codes
from stimuli.errors import InputError

_GIVEN = ["design", "strategy_text", "strategy", "strategy_source", "strategy_doubtful"]


@dataclass(frozen=True)
class Coding:
    """`table` is indexed by participant.

    strategy          the final code; missing if uncoded
    source            person, program, disagreement, empty, or uncoded: a text that the program cannot read
    suggested, review the program's code, and whether it doubts it
    coder_1, coder_2  the codes in the sheet
    person            the code that people settled on
    """

    table: pd.DataFrame


def code_strategies(
    participants: pd.DataFrame, sheet: Path | str | None = None, study: Study | None = None
) -> Coding:
    """Code everyone in `participants`. The sheet outranks `strategy`, which outranks the suggestion."""
    given = participants.set_index("participant").reindex(columns=_GIVEN).astype("str").replace("", None)
    suggestions = suggest_in_scope(given["strategy_text"], given["design"], study)
    entered = _counted_codes(Path(sheet), suggestions) if sheet else pd.DataFrame()
    codes = entered.reindex(index=given.index, columns=CODE_COLUMNS).astype("str")

    # A deposit has no texts. It has the final codes, and says where each came from.
    by_program = (given["strategy_source"] == "program") & given["strategy"].notna()
    suggested = suggestions["suggested"].mask(by_program, given["strategy"])
    review = suggestions["review"].mask(by_program, given["strategy_doubtful"].isin(["1", "True"]))

    person = codes["resolved"].fillna(codes["coder_1"]).fillna(codes["coder_2"])
    person = person.fillna(given["strategy"].mask(by_program))
    disputed = disagreements(codes) | ((given["strategy_source"] == "disagreement") & person.isna())
    person = person.mask(disputed)
    strategy = person.fillna(suggested).mask(disputed)
    unread = (suggestions["strategy_text"].str.strip() != "") | (given["strategy_source"] == "uncoded")
    source = pd.Series("empty", index=given.index).case_when(
        [
            (disputed, "disagreement"),
            (person.notna(), "person"),
            (strategy.notna(), "program"),
            (unread, "uncoded"),
        ]
    )
    table = pd.DataFrame({"strategy": strategy, "source": source, "suggested": suggested, "review": review})
    return Coding(table.assign(**codes[["coder_1", "coder_2"]], person=person))


def _counted_codes(sheet: Path, suggestions: pd.DataFrame) -> pd.DataFrame:
    entries = read_sheet(sheet, suggestions)
    if uncounted := uncounted_codes(entries, read_layout(sheet)):
        raise InputError(f"{sheet}: {uncounted[0]}")
    return entries.codes
